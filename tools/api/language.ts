// `nx-fixture-oracle/language`: all that a language package needs.

export {
  API_VERSION,
  defineLanguage,
  excuseUnparsed,
  LanguageError,
  ParseError,
  readSource,
  refuseIdleSetting,
  selectFiles,
} from '../../libs/language/index.js';
export type {
  CommonConfig,
  CompilerDefinition as Compiler,
  CompilerOptions,
  Control,
  Definition,
  DerivationDefinition as Derivation,
  Explanation,
  Insight,
  LanguageDefinition as Language,
  LanguageFiles,
  LanguageInputs,
  Outline,
  Preset,
  Shrinking,
  Sources,
  Statement,
  SyntaxProblem,
  ToolValues,
} from '../../libs/language/index.js';
export {
  AbsentError,
  collectEdges,
  globField,
  InputError,
  OracleError,
  pathField,
} from '../../libs/model/index.js';
export type {
  BlindSpot,
  Diagnostic,
  Edge,
  FactName,
  Mention,
  Provenance,
  Site,
} from '../../libs/model/index.js';
export { captureChild as runChild, ChildError, findCommands } from '../../libs/process/index.js';
export * from './conformance.js';
export { z } from './zod.js';
