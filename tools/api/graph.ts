// The graph's types as programs know them: with the provenances of Python and TypeScript.
import type * as model from '../../libs/model/index.js';

export type { BlindSpot, Diagnostic, EdgeRecord } from '../../libs/model/index.js';

export type Provenance = 'module-import' | 'runtime-import' | 'type-hint';
export type Relation = 'imports' | 'uses';

export type Site = model.Site<Provenance>;
export type Edge = model.Edge<Provenance>;
export type Graph = model.Graph<Provenance>;

/** An edge that a compiler derived. */
export interface DerivedEdge extends Edge {
  relation: Relation;
  provenance: Provenance;
}
