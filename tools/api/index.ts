export { WriteError } from '../../libs/fixture/index.js';
export { InputError, OracleError } from '../../libs/graph/index.js';
export type { Diagnostic, Edge, EdgeRecord, Graph, Site } from '../../libs/graph/index.js';
export { AbsentError, ChildError, ParseError } from '../../libs/runner/index.js';
export type { FixtureOracleOptions } from './derive.js';
export * from './python.js';
export * from './typescript.js';
export * from './crystallize.js';
export * from './team.js';
