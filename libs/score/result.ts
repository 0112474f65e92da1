import * as z from 'zod';
import { MANUAL } from '../language/index.js';
import { diagnosticSchema } from '../model/index.js';
import type { VerdictRecord } from './references/record.js';
import { referenceScoreSchema } from './references/result.js';

const pair = z.object({ source: z.string(), target: z.string(), relation: z.string().optional() });

const finding = pair.extend({
  kind: z.enum(['phantom', 'missed']),
  provenance: z.string().optional(),
  cell: z.number().optional(),
  line: z.number().optional(),
  /** The baseline has it. */
  known: z.boolean(),
  shrink: z.string().optional(),
});

const probeResult = z.object({
  name: z.string(),
  kind: z.enum(['module', 'class', 'function', 'variable']),
  path: z.string(),
  container: z.string().optional(),
  find: z.string(),
  expected: z.enum(['resolved', 'unresolved']),
  passed: z.boolean(),
  known: z.boolean(),
});

export const scoreSchema = z.object({
  fixture: z.string(),
  tool: z.string(),
  /** Present if people wrote the true edges, and no compiler derived them. */
  truth: z.literal(MANUAL).optional(),
  /** Present if it is scored on references. With no edges, the three figures are of those. */
  facts: z.array(z.enum(['edges', 'references'])).optional(),
  passed: z.boolean(),
  precision: z.number(),
  recall: z.number(),
  f1: z.number(),
  phantoms: z.array(pair),
  missed: z.array(pair),
  probes: z.array(probeResult),
  found: z.number(),
  byProvenance: z.record(
    z.string(),
    z.object({ found: z.number(), total: z.number(), recall: z.number() }),
  ),
  tolerated: z.array(pair.extend({ as: z.string() })),
  unjudged: z.array(pair.extend({ diagnostic: diagnosticSchema })).default([]),
  /** The phantoms and missed edges again, with what else is known of each. */
  findings: z.array(finding),
  references: referenceScoreSchema.optional(),
  /** Why it did not pass. */
  failures: z.array(z.string()),
  /** Of the files and the tool that were scored. */
  digest: z.string(),
});

export type Score = z.output<typeof scoreSchema>;
export type ScoreFinding = z.output<typeof finding>;
export type ProbeResult = z.output<typeof probeResult>;

export const describeFailedProbe = ({ name, path, expected }: ProbeResult): string =>
  `the probe "${name}" in ${path} must be ${expected}`;

export const hasEdges = ({ facts }: Pick<Score, 'facts'>): boolean =>
  facts?.includes('edges') ?? true;

/** A fixture, or one tool on it, that has no score. */
export interface Unscored {
  fixture: string;
  tool?: string;
  status: 'failed' | 'skipped' | 'missing' | 'stale';
  message: string;
}

export interface Scoring {
  results: Score[];
  unscored: Unscored[];
}

/** What running the tools gives. */
export interface FreshScoring extends Scoring {
  verdicts: VerdictRecord[];
  warnings: string[];
}
