import { join } from 'node:path';
import * as z from 'zod';
import {
  displayPath,
  isFile,
  outputFolder,
  readBytes,
  readOutput,
  type FileContent,
  type FixtureLocation,
} from '../../files/index.js';
import {
  blindSpotSchema,
  diagnosticSchema,
  InputError,
  serializeEdges,
  serializeJson,
  serializeReferences,
  serializeReviewed,
  siteSchema,
  type Graph,
  type LanguageNames,
  type ReviewedLine,
} from '../../model/index.js';
import { parseReviewed } from './reviewed.js';

/** What the `oracle` target leaves: a graph, or why there is none. */
export type OracleResult =
  | {
      graph: Graph;
      /** The references as they are reviewed, if the fixture asks for them. */
      reviewed?: ReviewedLine[];
    }
  | { skipped: string };

const REVIEWED_FILE = 'references.txt';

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

export function resultFiles(
  result: OracleResult & { references?: LanguageNames },
): Record<string, FileContent> {
  if ('skipped' in result) {
    return { 'skipped.json': serializeJson({ version: 1, reason: result.skipped }) };
  }
  const { graph, references, reviewed } = result;
  return {
    'graph.json': serializeJson(graph),
    'edges.json': serializeEdges(graph.edges),
    ...(references && { 'references.json': serializeReferences(references) }),
    ...(reviewed && { [REVIEWED_FILE]: serializeReviewed(reviewed) }),
  };
}

export function readResult(location: FixtureLocation, target: string): OracleResult {
  const folder = outputFolder(location, target);
  const skipped = join(folder, 'skipped.json');
  if (isFile(skipped)) return { skipped: readOutput(skippedSchema, skipped).reason };
  const graph = join(folder, 'graph.json');
  if (isFile(graph)) return { graph: readOutput(graphSchema, graph) };
  throw new InputError(`${displayPath(graph)} is missing. Run the target "${target}" first.`);
}

/** The same with the reviewed references, which only `check` and `update` need. */
export function readResultForReview(location: FixtureLocation, target: string): OracleResult {
  const result = readResult(location, target);
  const path = join(outputFolder(location, target), REVIEWED_FILE);
  if (!isFile(path)) return result;
  return { ...result, reviewed: parseReviewed(readBytes(path).toString(), displayPath(path)) };
}
