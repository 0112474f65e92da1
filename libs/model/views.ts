import { groupBy } from './collections.js';
import { LINKS } from './edge-kind.js';
import { whenOf, type Edge, type Graph, type Provenance } from './edge.js';
import { compareRecords, compareText } from './order.js';
import { foldersAbove } from './paths.js';
import { chainFrom, findTangles, waysTo } from './queries.js';

/** The file, what it leads to and what leads to it, each within `depth` edges. */
export function focusOn(graph: Graph, file: string, depth: number): Graph {
  const reach = (from: 'source' | 'target', to: 'source' | 'target'): Set<string> => {
    let near = new Set([file]);
    for (let step = 0; step < Math.min(depth, graph.files.length); step += 1) {
      near = new Set([
        ...near,
        ...graph.edges.filter((edge) => near.has(edge[from])).map((edge) => edge[to]),
      ]);
    }
    return near;
  };
  const kept = new Set([...reach('source', 'target'), ...reach('target', 'source')]);
  return {
    ...graph,
    files: graph.files.filter((one) => kept.has(one)),
    edges: graph.edges.filter(({ source, target }) => kept.has(source) && kept.has(target)),
    diagnostics: graph.diagnostics.filter((one) => kept.has(one.file)),
  };
}

/** Each file becomes its folder, cut to `depth` levels. An edge keeps the strongest provenance. */
export function foldToFolders(
  graph: Graph,
  provenances: readonly Provenance[],
  depth = Infinity,
): Graph {
  const fold = (file: string): string => foldersAbove(file).slice(0, depth).at(-1) ?? file;
  const names = [...provenances.map(({ name }) => name), 'manual'];
  const strength = ({ provenance }: Edge): number => names.indexOf(provenance);
  const folded = graph.edges
    .map(({ source, target, relation, provenance }): Edge => ({
      source: fold(source),
      target: fold(target),
      relation,
      provenance,
      sites: [],
    }))
    .filter(({ source, target }) => source !== target);
  const groups = groupBy(folded, LINKS.key);
  const edges = [...groups.values()].map((group) =>
    group.reduce((best, edge) => (strength(edge) < strength(best) ? edge : best)),
  );
  return {
    ...graph,
    files: [...new Set(graph.files.map(fold))].sort(compareText),
    edges: edges.sort(compareRecords),
  };
}

export interface Cycle {
  /** Every step runs while its module loads. */
  loadTime: boolean;
  /** It is not known to, but no step is in a named function: a call at the top level may close it. */
  isUncertain: boolean;
  steps: Edge[];
}

/** The edges that are in a cycle, each with a shortest way back. */
export function edgesInCycles<Step extends Edge>(
  edges: readonly Step[],
): { edge: Step; back: Step[] }[] {
  return findTangles(edges).flatMap((tangle) =>
    [...groupBy(tangle.edges, ({ source }) => source)].flatMap(([source, own]) => {
      const ways = waysTo(tangle.edges, [source]);
      return own.map((edge) => ({ edge, back: chainFrom(edge.target, ways) }));
    }),
  );
}

/**
 * A shortest cycle through each edge, since all cycles can be more than could ever be listed.
 * Those at load time are looked for apart, so that a shorter lazy one cannot hide them.
 */
export function findCycles({ edges }: Graph, provenances: readonly Provenance[]): Cycle[] {
  const isEager = (edge: Edge): boolean => whenOf(provenances, edge) === 'load';
  const mayBeEager = (edge: Edge): boolean =>
    isEager(edge) ||
    edge.sites.some((one) => whenOf(provenances, one) === 'later' && one.container === null);
  const cycles = new Map<string, Cycle>();
  for (const { edge, back } of [edges.filter(isEager), edges].flatMap((among) =>
    edgesInCycles(among),
  )) {
    const ring = [edge, ...back];
    const start = ring.indexOf(ring.toSorted(compareRecords)[0]!);
    const steps = [...ring.slice(start), ...ring.slice(0, start)];
    const key = steps.map(({ source }) => source).join('\0');
    const loadTime = steps.every(isEager);
    if (!cycles.has(key))
      cycles.set(key, { loadTime, isUncertain: !loadTime && steps.every(mayBeEager), steps });
  }
  return [...cycles.values()].sort(
    (left, right) =>
      Number(right.loadTime) - Number(left.loadTime) ||
      left.steps.length - right.steps.length ||
      compareRecords(left.steps[0]!, right.steps[0]!),
  );
}
