import { join } from 'node:path';
import * as z from 'zod';
import {
  displayPath,
  isFile,
  outputFolder,
  readOutput,
  type FixtureLocation,
} from '../../files/index.js';
import {
  blindSpotSchema,
  diagnosticSchema,
  InputError,
  serializeEdges,
  serializeJson,
  siteSchema,
  type Graph,
} from '../../model/index.js';

/** What the `oracle` target leaves: a graph, or why there is none. */
export type OracleResult = { graph: Graph } | { skipped: string };

const graphSchema: z.ZodType<Graph> = z.object({
  version: z.literal(1),
  language: z.string(),
  files: z.array(z.string()),
  edges: z.array(
    siteSchema.pick({ provenance: true, observed: true, optional: true }).extend({
      source: z.string(),
      target: z.string(),
      relation: z.string(),
      sites: z.array(siteSchema),
    }),
  ),
  diagnostics: z.array(diagnosticSchema),
  blindSpots: z.array(blindSpotSchema).optional(),
});
const skippedSchema = z.object({ version: z.literal(1), reason: z.string() });

export function resultFiles(result: OracleResult): Record<string, string> {
  if ('skipped' in result) {
    return { 'skipped.json': serializeJson({ version: 1, reason: result.skipped }) };
  }
  const { graph } = result;
  return { 'graph.json': serializeJson(graph), 'edges.json': serializeEdges(graph.edges) };
}

export function readResult(location: FixtureLocation, target: string): OracleResult {
  const folder = outputFolder(location, target);
  const skipped = join(folder, 'skipped.json');
  if (isFile(skipped)) return { skipped: readOutput(skippedSchema, skipped).reason };
  const graph = join(folder, 'graph.json');
  if (isFile(graph)) return { graph: readOutput(graphSchema, graph) };
  throw new InputError(`${displayPath(graph)} is missing. Run the target "${target}" first.`);
}
