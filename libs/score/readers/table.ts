import { fileURLToPath } from 'node:url';
import { EDGES, normalizePath, uniqueBy, type Pair } from '../../model/index.js';
import { parseJson, readDepcruise, readEdges, readMap } from './json.js';

type Reader = (bytes: Buffer) => Pair[] | Promise<Pair[]>;

export const TOOL_FORMATS: Readonly<Record<string, Reader>> = {
  edges: readEdges,
  map: readMap,
  depcruise: readDepcruise,
  // The bindings are slow to load, and few runs need them.
  scip: async (bytes) => (await import('./scip.js')).readScip(bytes),
};

function detectFormat(bytes: Buffer): string {
  const value = parseJson(bytes);
  if (Array.isArray(value)) return 'edges';
  return typeof value === 'object' && value !== null && 'modules' in value ? 'depcruise' : 'map';
}

/** A tool's edges, with paths from the fixture or its copy. One outside stays absolute. */
export async function readToolOutput(
  bytes: Buffer,
  format: string | undefined,
  roots: readonly string[],
): Promise<Pair[]> {
  const prefixes = roots.map((root) => `${normalizePath(root)}/`);
  const toFile = (given: string): string => {
    const path = normalizePath(given.startsWith('file:///') ? fileURLToPath(given) : given);
    const whole = path.startsWith('../') ? normalizePath(prefixes[0] + path) : path;
    return whole.slice(prefixes.find((prefix) => whole.startsWith(prefix))?.length);
  };
  const links = await TOOL_FORMATS[format ?? detectFormat(bytes)]!(bytes);
  return uniqueBy(
    links.map((link) => ({ ...link, source: toFile(link.source), target: toFile(link.target) })),
    EDGES.key,
  );
}
