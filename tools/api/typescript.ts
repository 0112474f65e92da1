import type * as graph from '../../libs/graph/index.js';
import { deriveEdges, type FixtureOracleOptions } from './derive.js';

export {
  mergeEdges as mergeTypeScriptOracleEdges,
  partitionSegments as partitionTypeScriptOracleSegments,
  serializeEdges as serializeTypeScriptOracleEdges,
} from '../../libs/graph/index.js';

export type TypeScriptOracleEdgeRelation = graph.Relation;
export type TypeScriptOracleProvenance = graph.Provenance;
export type TypeScriptOracleEdgeRecord = graph.EdgeRecord;
export type TypeScriptOracleOverrideEntry = graph.OverrideEntry;
export type TypeScriptOracleOverrideConfig = graph.OverrideConfig;
export type TypeScriptOracleEdge = graph.DerivedEdge;
export type TypeScriptOracleSegmentPartition = graph.SegmentPartition;
export type TypeScriptOracleMergeResult = graph.MergeResult;

export interface TypeScriptFixtureOracleOptions extends FixtureOracleOptions {
  /** One config for every file, relative to the fixture. Default: each file's nearest. */
  tsconfig?: string;
}

/** Derives the edges of a folder of TypeScript and JavaScript, sorted. Overrides are not applied. */
export function generateTypeScriptFixtureGraph(
  options: TypeScriptFixtureOracleOptions,
): Promise<TypeScriptOracleEdge[]> {
  return deriveEdges('typescript', options);
}
