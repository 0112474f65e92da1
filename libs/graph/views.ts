import { PROVENANCES, type Edge, type Graph } from './edge.js';
import { compareRecords, compareText, groupBy } from './order.js';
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
export function foldToFolders(graph: Graph, depth = Infinity): Graph {
  const fold = (file: string): string => foldersAbove(file).slice(0, depth).at(-1) ?? file;
  const strength = ({ provenance }: Edge): number => [...PROVENANCES, 'manual'].indexOf(provenance);
  const folded = graph.edges
    .map(({ source, target, relation, provenance }): Edge => ({
      source: fold(source),
      target: fold(target),
      relation,
      provenance,
      sites: [],
    }))
    .filter(({ source, target }) => source !== target);
  const groups = groupBy(folded, ({ source, target }) => `${source}\0${target}`);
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
export function findCycles({ edges }: Graph): Cycle[] {
  const isEager = ({ provenance }: Edge): boolean => provenance === 'module-import';
  const mayBeEager = (edge: Edge): boolean =>
    isEager(edge) ||
    edge.sites.some((one) => one.provenance === 'runtime-import' && one.container === null);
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
