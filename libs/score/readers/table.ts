import { EDGES, uniqueBy, type Pair } from '../../model/index.js';
import type { Answers, Asking } from '../references/answers.js';
import { parseJson, readDepcruise, readEdges, readMap } from './json.js';
import type { FixturePaths } from './paths.js';
import { readReferences } from './references.js';
import { readTags } from './tags.js';

export interface ToolFormat {
  edges?: (bytes: Buffer, paths: FixturePaths) => Pair[] | Promise<Pair[]>;
  references?: (bytes: Buffer, paths: FixturePaths, asking: Asking) => Answers | Promise<Answers>;
  /** It is asked for references while it runs, and leaves nothing to read. */
  isServer?: true;
}

export const TOOL_FORMATS: Readonly<Record<string, ToolFormat>> = {
  edges: { edges: readEdges },
  map: { edges: readMap },
  depcruise: { edges: readDepcruise },
  // The bindings are slow to load, and few runs need them.
  scip: {
    edges: async (...args) => (await import('./scip.js')).readScip(...args),
    references: async (...args) => (await import('./scip.js')).readScipReferences(...args),
  },
  references: { references: readReferences },
  lsp: { isServer: true },
  tags: { references: readTags },
};

function detectFormat(bytes: Buffer): string {
  const value = parseJson(bytes);
  if (Array.isArray(value)) return 'edges';
  return typeof value === 'object' && value !== null && 'modules' in value ? 'depcruise' : 'map';
}

/** A tool's edges, with paths from the fixture. */
export async function readToolEdges(
  bytes: Buffer,
  format: string | undefined,
  paths: FixturePaths,
): Promise<Pair[]> {
  const { toFile } = paths;
  const links = await TOOL_FORMATS[format ?? detectFormat(bytes)]!.edges!(bytes, paths);
  return uniqueBy(
    links.map((link) => ({ ...link, source: toFile(link.source), target: toFile(link.target) })),
    EDGES.key,
  );
}
