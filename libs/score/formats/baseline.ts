import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import {
  closedObject,
  compareText,
  EDGES,
  pathField,
  schemaField,
  serializeJson,
  tidyFacts,
  type Findings,
  type Pair,
} from '../../model/index.js';
import { probeFields } from './probes.js';

const probeSchema = closedObject(probeFields);

export type ProbeName = z.output<typeof probeSchema>;

/** A probe is no fact, but it is told from others in the same way. */
export const PROBE_NAMES = {
  key: ({ path, name, kind, container = '', find }: ProbeName): string =>
    [path, name, kind, container, find].join('\0'),
};

const referenceSchema = closedObject({
  kind: z.enum(['wrong', 'missed', 'phantom']).describe('The kind of finding.'),
  file: pathField.describe('The file that holds the name.'),
  container: z.string().optional().describe('The function or class around it.'),
  name: z.string().describe('The name, as it is written.'),
  got: z.string().optional().describe('The definition or the file that the tool points to.'),
  nth: z.int().min(2).optional().describe('Counts the findings that are alike in all else.'),
});

export type KnownReference = z.output<typeof referenceSchema>;

/** It has no line in it, so moving code does not change it. */
export const KNOWN_REFERENCES = {
  key: ({ file, container = '', name, kind, got = '', nth = 1 }: KnownReference): string =>
    [file, container, name, kind, got, String(nth).padStart(9)].join('\0'),
};

export interface KnownFindings extends Findings<Pair> {
  probes: readonly ProbeName[];
  references?: readonly KnownReference[];
}

export const NO_FINDINGS: KnownFindings = { phantoms: [], missed: [], probes: [] };

const knownSchema = closedObject({
  phantoms: z.array(EDGES.schema).default([]).describe('Edges that only the tool reports.'),
  missed: z.array(EDGES.schema).default([]).describe('True edges that the tool lacks.'),
  probes: z.array(probeSchema).default([]).describe('Probes that the tool fails.'),
  references: z.array(referenceSchema).optional().describe('Names that the tool gets wrong.'),
});

export const BASELINE = {
  fileName: 'oracle.baseline.json',
  schema: closedObject({
    $schema: schemaField,
    version: z.literal(1).optional().describe('The version of this format.'),
    tools: z
      .record(z.string(), knownSchema)
      .default({})
      .describe('The known findings of each tool.'),
  }).describe('Findings that are left out of the gate, and not of the figures.'),
  whenEmpty: {},
} satisfies JsonFormat;

export function serializeBaseline(tools: Readonly<Record<string, KnownFindings>>): string {
  const entries = Object.entries(tools)
    .filter(([, { phantoms, missed, probes, references = [] }]) =>
      [phantoms, missed, probes, references].some((list) => list.length > 0),
    )
    .sort(([left], [right]) => compareText(left, right))
    .map(([tool, { phantoms, missed, probes, references = [] }]): [string, KnownFindings] => [
      tool,
      {
        phantoms: tidyFacts(EDGES, phantoms),
        missed: tidyFacts(EDGES, missed),
        probes: tidyFacts(PROBE_NAMES, probes).map(({ name, kind, path, container, find }) => ({
          name,
          kind,
          path,
          container,
          find,
        })),
        references: references.length > 0 ? tidyFacts(KNOWN_REFERENCES, references) : undefined,
      },
    ]);
  return serializeJson({ version: 1, tools: Object.fromEntries(entries) });
}
