import type * as model from '../../libs/model/index.js';
import { deriveEdges, withDefinedVariables, type FixtureOracleOptions } from './derive.js';
import type { DerivedEdge, Provenance, Relation, Site } from './graph.js';

export {
  mergeEdges as mergePythonOracleEdges,
  partitionSegments as partitionPythonOracleSegments,
  serializeEdges as serializePythonOracleEdges,
} from '../../libs/model/index.js';

export type PythonOracleEdgeRelation = Relation;
export type PythonOracleProvenance = Provenance;
export type PythonOracleEdgeRecord = model.EdgeRecord;
export type PythonOracleOverrideEntry = model.OverrideEntry;
export type PythonOracleOverrideConfig = model.OverrideConfig;
export type PythonOracleSegmentPartition = model.SegmentPartition<PythonOracleEdge>;
export type PythonOracleMergeResult = model.MergeResult<PythonOracleEdge>;

/** A derived edge always has `sites`. One that you build yourself need not. */
export type PythonOracleEdge = Omit<DerivedEdge, 'sites'> & { sites?: Site[] };

export interface PythonFixtureOracleOptions extends FixtureOracleOptions {
  /** A path (from the working directory), a command, or a version such as `3.12`. */
  interpreter?: string;
  /** Added to the environment that the interpreter starts in. `undefined` values are left out. */
  env?: Readonly<Record<string, string | undefined>>;
  packageRoots?: readonly string[];
  entryPackages?: readonly string[];
  entryPoints?: readonly string[];
  includeAncestors?: boolean;
  /** The folders that pytest puts on the search path are searched, for the files under them. */
  pytestPaths?: boolean;
}

/** Derives the edges of a folder of Python files, sorted. Overrides are not applied. */
export async function generatePythonFixtureGraph(
  options: PythonFixtureOracleOptions,
): Promise<(PythonOracleEdge & { sites: Site[] })[]> {
  return deriveEdges('python', withDefinedVariables(options));
}
