import * as z from 'zod';
import { ROLES } from '../../model/index.js';

const figures = { precision: z.number(), recall: z.number() };

const tallies = z.record(
  z.string(),
  z.object({
    right: z.number(),
    wrong: z.number(),
    missed: z.number(),
    phantoms: z.number(),
    ...figures,
  }),
);

const place = z.object({
  file: z.string(),
  line: z.number(),
  column: z.number().optional(),
  /** Of the definition that is there. */
  id: z.string().optional(),
  outside: z.literal(true).optional(),
});

const finding = z.object({
  file: z.string(),
  line: z.number(),
  column: z.number(),
  name: z.string(),
  container: z.string().optional(),
  /** The ids of the true targets. A phantom has none. */
  expected: z.array(z.string()),
  /** Where the tool points, the faulty places first. */
  got: z.array(place),
  /** Its index in `groups`. */
  group: z.number(),
  /** The baseline has it. */
  known: z.boolean(),
});

const example = finding.extend({
  /** The line, or the part of it around the name, and how much of that comes before the name. */
  text: z.string(),
  indent: z.number(),
  definitions: z.array(place),
  shrink: z.string().optional(),
});

const group = z.object({
  kind: z.enum(['wrong', 'missed', 'phantom']),
  role: z.enum(ROLES),
  /** The kind of the true target, or `external`. */
  target: z.string(),
  shape: z.string(),
  count: z.number(),
  known: z.number(),
  examples: z.array(example),
});

export const referenceScoreSchema = z.object({
  right: z.number(),
  wrong: z.array(finding),
  missed: z.array(finding),
  phantoms: z.array(finding),
  unjudged: z.number(),
  /** Answers that stop at an import on the way. */
  via: z.number(),
  /** Answers for observed calls that no run reached. */
  unconfirmed: z.number(),
  tolerated: z.record(z.string(), z.number()),
  ...figures,
  byRole: tallies,
  byKind: tallies,
  /** Present if only some names were compared. */
  sample: z.object({ asked: z.number(), of: z.number() }).optional(),
  groups: z.array(group),
});

export type ReferenceScore = z.output<typeof referenceScoreSchema>;
export type NameFinding = z.output<typeof finding>;
export type NameExample = z.output<typeof example>;
export type NameGroup = z.output<typeof group>;
export type AnsweredPlace = z.output<typeof place>;
