/** Strongest first. */
export const PROVENANCES = ['module-import', 'runtime-import', 'type-hint'] as const;

export type Provenance = (typeof PROVENANCES)[number];
export type Relation = 'imports' | 'uses';

/** An edge as `expected.json` holds it. An override may give it any relation. */
export interface EdgeRecord {
  source: string;
  target: string;
  relation: string;
}

export interface Site {
  line: number;
  /** The dotted name of the enclosing function or class, or `null` at the top level. */
  container: string | null;
  provenance: Provenance;
  /** Seen in a run, and frozen. */
  observed?: true;
}

/** An edge that a compiler derived. */
export interface DerivedEdge extends EdgeRecord {
  relation: Relation;
  provenance: Provenance;
  sites: Site[];
  observed?: true;
}

export interface Edge extends EdgeRecord {
  provenance: Provenance | 'manual';
  /** One of its sites was seen in a run. */
  observed?: true;
  sites: Site[];
}

export interface Diagnostic {
  kind: string;
  file: string;
  line: number;
  message: string;
}

export interface Graph {
  version: 1;
  language: string;
  files: string[];
  edges: Edge[];
  diagnostics: Diagnostic[];
}

export function recordKey({ source, target, relation }: EdgeRecord): string {
  return `${source}\0${target}\0${relation}`;
}

export function describeRecord({ source, target, relation }: EdgeRecord): string {
  return `${source} → ${target} (${relation})`;
}
