import type { Diagnostic, Provenance } from '../../model/edge.js';

/** What the page is given. The library writes it, and the script in the page reads it. */
export interface FixtureData {
  name: string;
  state: 'current' | 'drifted' | 'skipped' | 'failed';
  /** Why it is not current. */
  note?: string;
  /** What the edges may lack, and why. */
  warnings: string[];
  language?: string;
  /** The language's, strongest first. */
  provenances: Provenance[];
  files: string[];
  edges: EdgeData[];
  scores: ScoreData[];
  diagnostics: Diagnostic[];
}

export interface EdgeData {
  source: string;
  target: string;
  relation?: string;
  /** A provenance, or `observed`. An edge that the oracle lacks has none. */
  kind?: string;
  drift?: 'added' | 'removed';
  /** Each line with its number and its container. */
  sites: [line: number, text: string, container: string | null, cell?: number][];
}

export interface FindingData {
  kind: 'phantom' | 'missed';
  source: string;
  target: string;
  known: boolean;
  shrink?: string;
}

export interface ScoreData {
  tool: string;
  /** Absent if the tool has no score. `failures` then says why. */
  figures?: { precision: string; recall: string };
  passed: boolean;
  failures: string[];
  findings: FindingData[];
  /** How many of its edges lie in blind spots. */
  unjudged?: number;
}
