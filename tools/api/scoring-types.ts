// What `score`, `shrink` and `guard` take and give. They are written out, so that they need no zod.
import type { Position, Role } from '../../libs/model/index.js';

export interface ToolInput {
  /** A scratch copy of the fixture. */
  root: string;
  /** Its source files, from `root`. */
  files: string[];
}

/** It returns what a command would print: as a value, a text or bytes. */
export type ToolFunction = (input: ToolInput) => unknown;

/** It takes every key of a tool in `oracle.tools.json`. */
export interface ToolDefinition {
  /** What baselines know it by. Default: `tool`. */
  name?: string;
  run?: ToolFunction;
  facts?: readonly ('edges' | 'references')[];
  [key: string]: unknown;
}

/** A string is the name of a tool in `oracle.tools.json`. */
export type ToolUnderTest = string | ToolFunction | ToolDefinition;

export interface ScoredEdge {
  source: string;
  target: string;
  relation?: string;
}

export interface ScoredName extends Position {
  name: string;
  container?: string;
  /** The ids of the true targets. A phantom has none. */
  expected: string[];
  got: { file: string; line: number; column?: number; id?: string; outside?: true }[];
  /** The baseline has it. */
  known: boolean;
}

export interface ReferenceTally {
  right: number;
  wrong: number;
  missed: number;
  phantoms: number;
  precision: number;
  recall: number;
}

export interface ReferenceScore {
  right: number;
  wrong: ScoredName[];
  missed: ScoredName[];
  phantoms: ScoredName[];
  unjudged: number;
  via: number;
  unconfirmed: number;
  tolerated: Record<string, number>;
  precision: number;
  recall: number;
  byRole: Partial<Record<Role, ReferenceTally>>;
  byKind: Record<string, ReferenceTally>;
  sample?: { asked: number; of: number };
}

/** One of the `results` that `score --json` prints. */
export interface ScoreResult {
  fixture: string;
  tool: string;
  passed: boolean;
  /** Why it did not pass. */
  failures: string[];
  precision: number;
  recall: number;
  f1: number;
  phantoms: ScoredEdge[];
  missed: ScoredEdge[];
  probes: { name: string; path: string; find: string; passed: boolean; known: boolean }[];
  references?: ReferenceScore;
}

export interface ShrinkResult {
  /** The new fixture's folder. */
  out: string;
  /** The files that the fault needs. */
  files: string[];
  /** Files that were added for the probes. */
  controls: string[];
  /** Whether the reduction ran to its end. */
  minimal: boolean;
  runs: { files: number; total: number };
}

export interface GuardViolation {
  rule: string;
  kind: string;
  file: string;
  line?: number;
  container?: string | null;
  target?: string;
  chain?: string[];
  message: string;
}

export interface GuardResult {
  passed: boolean;
  violations: GuardViolation[];
}
