// What the page is given. The library writes it, and the script in the page reads it.
import type { Diagnostic, Pair, Place, Provenance } from '../../model/edge.js';
import type { Tally } from '../../score/figures.js';
import type { ShrinkPlan } from '../../score/shrink-line.js';
import type { Columns } from './columns.js';

/** JSON, deflated and in base64. The page unpacks it when it is first shown. */
export type Packed<Value> = string & { readonly holds?: Value };

/** Source text around the name that matters. An ellipsis stands where text is left out. */
export type Excerpt = [before: string, name: string, after: string];

export interface FixtureData {
  name: string;
  /** Its folder, from the workspace root. Links go by it, since a new fixture can take a name. */
  path: string;
  /** The folder that its commands run in, and what they need after their own arguments. */
  workspace: string;
  options: string;
  state: 'current' | 'drifted' | 'skipped' | 'failed';
  /** Why it was skipped, or failed. */
  note?: string;
  drift?: DriftData;
  /** What the edges may lack, and why. */
  warnings: string[];
  language?: string;
  /** The language's, strongest first. */
  provenances: Provenance[];
  files: string[];
  edges: EdgeData[];
  /** Empty unless the fixture or a tool asks for references. */
  sources: SourceEntry[];
  scores: ScoreData[];
  diagnostics: Diagnostic[];
}

export interface DriftData {
  /** What is out of date, in sentences. */
  causes: string[];
  /** Some edge or reference differs from one that was expected. A missing file has none. */
  hasChanges: boolean;
  /** Absent if no update can accept it. */
  command?: string;
  /** The lines of `expected.references.txt` that differ, each after its `+` or `-`. */
  references: Packed<string[]>;
}

export interface SiteData extends Place {
  container?: string;
  excerpt: Excerpt;
}

export interface EdgeData extends Pair {
  /** A provenance, or `observed`. An edge that the oracle lacks has none. */
  kind?: string;
  drift?: 'added' | 'removed';
  sites: SiteData[];
}

export interface FindingData extends Pair {
  kind: 'phantom' | 'missed' | 'unjudged';
  known?: boolean;
  shrink?: string;
  /** Why a phantom is no edge, or why an edge is not judged. */
  why?: string;
  /** The lines that may have made the tool report it. */
  suspects?: SiteData[];
}

export interface ScoreData {
  tool: string;
  passed: boolean;
  /** With neither `edges` nor `references` the tool has no score, and these say why. */
  failures: string[];
  /** How many findings and failing probes the baseline has. */
  known: number;
  edges?: { tally: Tally; unjudged: number; byProvenance: Record<string, Tally> };
  findings: FindingData[];
  references?: ReferencesData;
}

export interface ReferencesData {
  tally: Tally;
  unjudged: number;
  byRole: Record<string, Tally>;
  byKind: Record<string, Tally>;
  sample?: { asked: number; of: number };
  groups: GroupData[];
  /** How many findings each of the fixture's `sources` has. */
  bySource: number[];
  /** The stored score has its findings, but not the verdict on each other name. */
  lacksVerdicts?: boolean;
}

/** `source` is an index in the fixture's `sources`. */
export type NameFindingRow = [
  source: number,
  line: number,
  column: number,
  name: string,
  known: 0 | 1,
];

export interface GroupData {
  /** The same in every report that has such findings. */
  key: string;
  kind: 'wrong' | 'missed' | 'phantom';
  role: string;
  target: string;
  title: string;
  count: number;
  known: number;
  findings: Packed<Columns<NameFindingRow>>;
}

export interface SourceEntry {
  file: string;
  /** How many names it has, without its definitions. */
  names: number;
  /** Absent if the page has no room for it. */
  packed?: Packed<SourceData>;
}

/** A definition, or another place that a tool points to. */
export interface PlaceData {
  file: string;
  line: number;
  column?: number;
  /** As it is written there. */
  name?: string;
  label: string;
}

/** What the oracle says of a name. `note` is what the targets do not tell. */
export interface Meaning {
  targets: PlaceData[];
  note?: string;
}

export interface AnswerData {
  got: PlaceData[];
  /** The tolerance that it falls under. */
  as?: string;
  /** Of a finding: its index in the score's `groups`. */
  group?: number;
  known?: boolean;
  canShrink?: boolean;
}

export interface VerdictsData {
  tool: string;
  /** A letter for each use. */
  letters: string;
  /** For each use, its index in `answers`. */
  which: number[];
  answers: Partial<AnswerData>[];
  shrink?: ShrinkPlan;
}

export type UseRow = [line: number, column: number, name: string, role: string, meaning: number];
export type DefinitionRow = [line: number, column: number, name: string, label: string];

export interface SourceData {
  text: string;
  /** A number is an index in `definitions`. */
  meanings: (Omit<Meaning, 'targets'> & { targets: (PlaceData | number)[] })[];
  uses: Columns<UseRow>;
  definitions: Columns<DefinitionRow>;
  verdicts: VerdictsData[];
}
