import { groupBy } from './collections.js';
import { LINKS } from './edge-kind.js';
import { whenOf, type Edge, type Graph, type Provenance } from './edge.js';
import { compareRecords, compareText } from './order.js';
import { foldersAbove } from './paths.js';
import { findTangles, reachedFrom, reversed } from './queries.js';
import { WaysBack } from './ways-back.js';

/** The file, what it leads to and what leads to it, each within `depth` edges. */
export function focusOn(graph: Graph, file: string, depth: number): Graph {
  const kept = new Set(
    [graph.edges, reversed(graph.edges)].flatMap((edges) => [
      ...reachedFrom([file], edges, undefined, depth),
    ]),
  );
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

export interface Cycles {
  cycles: Cycle[];
  /** The edges that are in none of `cycles`, since their own cycles are too long to list them all. */
  unlisted: Edge[];
}

/**
 * A shortest cycle through each edge, since all cycles can be more than could ever be listed.
 * Those at load time are looked for apart, so that a shorter lazy one cannot hide them.
 */
export function findCycles(
  { edges }: Graph,
  provenances: readonly Provenance[],
  through?: string,
): Cycles {
  const eager = new Set(edges.filter((edge) => whenOf(provenances, edge) === 'load'));
  const isEager = (edge: Edge): boolean => eager.has(edge);
  const mayBeEager = (edge: Edge): boolean =>
    isEager(edge) ||
    edge.sites.some((one) => whenOf(provenances, one) === 'later' && one.container === null);
  const isAsked = ({ source, target }: Edge): boolean =>
    through === undefined || source === through || target === through;
  const ranks = new Map(edges.toSorted(compareRecords).map((edge, rank) => [edge, rank]));
  const cycles = new Map<string, Cycle>();
  const unlisted = new Set<Edge>();

  function add(ring: readonly Edge[]): void {
    const first = ring.reduce((best, one) => (ranks.get(one)! < ranks.get(best)! ? one : best));
    const start = ring.indexOf(first);
    const steps = [...ring.slice(start), ...ring.slice(0, start)];
    const key = steps.map(({ source }) => source).join('\0');
    const loadTime = steps.every(isEager);
    if (!cycles.has(key))
      cycles.set(key, { loadTime, isUncertain: !loadTime && steps.every(mayBeEager), steps });
  }

  const waysBack = new WaysBack();
  const known = new Set<Edge>();
  for (const tangle of [[...eager], edges].flatMap((among) => findTangles(among))) {
    if (!tangle.edges.some(isAsked)) continue;
    // With no lazy edge in it, it is one of the tangles at load time over again.
    if (tangle.edges.every((edge) => known.has(edge))) continue;
    const wayBack = waysBack.within(tangle);
    const sorted = groupBy(tangle.edges, isAsked);
    for (const edge of [true, false].flatMap((key) => sorted.get(key) ?? [])) {
      const back = wayBack(edge);
      known.add(edge);
      if (!back && isAsked(edge)) unlisted.add(edge);
      if (back && (isAsked(edge) || back.some(isAsked))) add([edge, ...back]);
    }
  }
  if (unlisted.size > 0)
    for (const { steps } of cycles.values()) for (const step of steps) unlisted.delete(step);
  return {
    cycles: [...cycles.values()].sort(
      (left, right) =>
        Number(right.loadTime) - Number(left.loadTime) ||
        left.steps.length - right.steps.length ||
        ranks.get(left.steps[0]!)! - ranks.get(right.steps[0]!)!,
    ),
    unlisted: [...unlisted],
  };
}
