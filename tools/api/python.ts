import type * as graph from '../../libs/graph/index.js';
import { deriveEdges, type FixtureOracleOptions } from './derive.js';

export {
  mergeEdges as mergePythonOracleEdges,
  partitionSegments as partitionPythonOracleSegments,
  serializeEdges as serializePythonOracleEdges,
} from '../../libs/graph/index.js';

export type PythonOracleEdgeRelation = graph.Relation;
export type PythonOracleProvenance = graph.Provenance;
export type PythonOracleEdgeRecord = graph.EdgeRecord;
export type PythonOracleOverrideEntry = graph.OverrideEntry;
export type PythonOracleOverrideConfig = graph.OverrideConfig;
export type PythonOracleSegmentPartition = graph.SegmentPartition<PythonOracleEdge>;
export type PythonOracleMergeResult = graph.MergeResult<PythonOracleEdge>;

/** A derived edge always has `sites`. One that you build yourself need not. */
export type PythonOracleEdge = Omit<graph.DerivedEdge, 'sites'> & { sites?: graph.Site[] };

export interface PythonFixtureOracleOptions extends FixtureOracleOptions {
  /** A path (from the working directory), a command, or a version such as `3.12`. */
  interpreter?: string;
  /** Added to the environment that the interpreter starts in. `undefined` values are left out. */
  env?: Readonly<Record<string, string | undefined>>;
  packageRoots?: readonly string[];
  entryPackages?: readonly string[];
  entryPoints?: readonly string[];
  includeAncestors?: boolean;
}

/** Derives the edges of a folder of Python files, sorted. Overrides are not applied. */
export async function generatePythonFixtureGraph(
  options: PythonFixtureOracleOptions,
): Promise<(PythonOracleEdge & { sites: graph.Site[] })[]> {
  const variables = Object.entries(options.env ?? {}).filter(([, value]) => value !== undefined);
  return deriveEdges('python', { ...options, env: Object.fromEntries(variables) });
}
