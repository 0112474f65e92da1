import { join } from 'node:path';
import * as z from 'zod';
import { readJsonFile, type FixtureLocation, type JsonFormat } from '../../files/index.js';
import {
  closedObject,
  compareText,
  recordFields,
  serializeJson,
  uniqueBy,
} from '../../model/index.js';
import { frozenCallsSchema, toRowText, type FrozenCalls } from './calls.js';
import { scenarioName } from './scenarios.js';

const trajectorySchema = closedObject({
  step: z.string().describe("The step's id."),
  action: z.string().describe("The action's name."),
  surface: z.string().describe('Where it was performed.'),
  method: z.enum(['POST', 'CALL']).describe('POST on the surface "browser", else CALL.'),
  target: z.string().describe('The route, the operation or the file.'),
  fields: z.array(z.string()).describe('The names of its fields, sorted.'),
});

const edgeSchema = closedObject({
  source: recordFields.source,
  target: recordFields.target,
  container: z.string().nullable().describe('The function or class around the site.'),
  code: z.string().describe('The statement at the site, which finds it again wherever it moves.'),
  among: z
    .tuple([z.int().min(1), z.int().min(2)])
    .optional()
    .describe('If that statement is there several times: which one it is, and of how many.'),
});

const frozenScenario = closedObject({
  kind: z.enum(['imports', 'packs']).describe('Whether observe or another program recorded it.'),
  runs: z.int().describe('How many runs agreed.'),
  observed: z.string().describe('The version of what was observed.'),
  trajectories: z.array(trajectorySchema).min(1).describe('The path.'),
  edges: z.array(edgeSchema).describe('The edges that only running shows.'),
});

export type FrozenEdge = z.output<typeof edgeSchema>;
export type FrozenScenario = z.output<typeof frozenScenario>;

export const FROZEN = {
  fileName: 'oracle.frozen.json',
  schema: closedObject({
    version: z.literal(1).describe('The version of this format.'),
    scenarios: z.record(scenarioName, frozenScenario).describe('Each frozen scenario by its name.'),
    calls: z
      .record(scenarioName, frozenCallsSchema)
      .optional()
      .describe('The frozen calls of each scenario by its name.'),
  }).describe('What crystallize froze.'),
  whenEmpty: { version: 1, scenarios: {} },
} satisfies JsonFormat;

export const frozenEdgeKey = ({ source, target, container, code, among }: FrozenEdge): string =>
  [source, target, container, code, among].join('\0');

/** A scenario's path and its calls are frozen apart, and each may be there without the other. */
export interface Frozen {
  scenarios: Record<string, FrozenScenario>;
  calls: Record<string, FrozenCalls>;
}

export function readFrozenFile({ root }: Pick<FixtureLocation, 'root'>): Frozen {
  const { scenarios = {}, calls = {} } = readJsonFile(FROZEN, join(root, FROZEN.fileName)) ?? {};
  return { scenarios, calls };
}

export const readFrozen = (location: Pick<FixtureLocation, 'root'>): Frozen['scenarios'] =>
  readFrozenFile(location).scenarios;

export const frozenNames = ({ scenarios, calls }: Frozen): string[] =>
  Object.keys({ ...scenarios, ...calls });

const byName = <Value>(record: Record<string, Value>): [string, Value][] =>
  Object.entries(record).sort(([left], [right]) => compareText(left, right));

export function serializeFrozen(
  scenarios: Frozen['scenarios'],
  calls: Frozen['calls'] = {},
): string {
  const entries = byName(scenarios).map(([name, one]): [string, FrozenScenario] => {
    const edges = uniqueBy(one.edges, frozenEdgeKey).sort((left, right) =>
      compareText(frozenEdgeKey(left), frozenEdgeKey(right)),
    );
    // Parsing puts the keys in the schema's order.
    return [name, frozenScenario.parse({ ...one, edges })];
  });
  const text = serializeJson({ version: 1, scenarios: Object.fromEntries(entries) });
  if (Object.keys(calls).length === 0) return text;
  const rows = toRowText(Object.fromEntries(byName(calls)), '  ');
  return `${text.slice(0, -'\n}\n'.length)},\n  "calls": ${rows}\n}\n`;
}
