import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import {
  closedObject,
  compareText,
  EDGES,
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

export interface KnownFindings extends Findings<Pair> {
  probes: readonly ProbeName[];
}

export const NO_FINDINGS: KnownFindings = { phantoms: [], missed: [], probes: [] };

const knownSchema = closedObject({
  phantoms: z.array(EDGES.schema).default([]).describe('Edges that only the tool reports.'),
  missed: z.array(EDGES.schema).default([]).describe('True edges that the tool lacks.'),
  probes: z.array(probeSchema).default([]).describe('Probes that the tool fails.'),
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
    .filter(
      ([, { phantoms, missed, probes }]) => phantoms.length + missed.length + probes.length > 0,
    )
    .sort(([left], [right]) => compareText(left, right))
    .map(([tool, { phantoms, missed, probes }]): [string, KnownFindings] => [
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
      },
    ]);
  return serializeJson({ version: 1, tools: Object.fromEntries(entries) });
}
