import type * as model from '../../libs/model/index.js';
import { deriveEdges, type FixtureOracleOptions } from './derive.js';
import type { DerivedEdge, Provenance, Relation } from './graph.js';

export {
  mergeEdges as mergeTypeScriptOracleEdges,
  partitionSegments as partitionTypeScriptOracleSegments,
  serializeEdges as serializeTypeScriptOracleEdges,
} from '../../libs/model/index.js';

export type TypeScriptOracleEdgeRelation = Relation;
export type TypeScriptOracleProvenance = Provenance;
export type TypeScriptOracleEdgeRecord = model.EdgeRecord;
export type TypeScriptOracleOverrideEntry = model.OverrideEntry;
export type TypeScriptOracleOverrideConfig = model.OverrideConfig;
export type TypeScriptOracleEdge = DerivedEdge;
export type TypeScriptOracleSegmentPartition = model.SegmentPartition<DerivedEdge>;
export type TypeScriptOracleMergeResult = model.MergeResult<DerivedEdge>;

export interface TypeScriptFixtureOracleOptions extends FixtureOracleOptions {
  /** One config for every file, relative to the fixture. Default: each file's nearest. */
  tsconfig?: string;
  /** Names that a bundler maps, each with the file or folder that it stands for. */
  aliases?: Readonly<Record<string, string | readonly string[]>>;
  /** Imported style sheets, images and the like are nodes too. */
  assets?: boolean;
}

/** Derives the edges of a folder of TypeScript and JavaScript, sorted. Overrides are not applied. */
export function generateTypeScriptFixtureGraph(
  options: TypeScriptFixtureOracleOptions,
): Promise<TypeScriptOracleEdge[]> {
  return deriveEdges('typescript', options);
}
