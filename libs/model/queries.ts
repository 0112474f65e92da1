import { groupBy } from './collections.js';
import type { EdgeRecord } from './edge.js';
import { compareText } from './order.js';

/**
 * For each file that leads to one of `goals`, the first edge of a shortest way there. A way passes
 * only through files that `canPass` lets it.
 */
export function waysTo<Step extends EdgeRecord>(
  edges: readonly Step[],
  goals: Iterable<string>,
  canPass: (file: string) => boolean = () => true,
): Map<string, Step> {
  const incoming = groupBy(edges, ({ target }) => target);
  const reached = new Set(goals);
  const next = new Map<string, Step>();
  for (const file of reached) {
    for (const edge of incoming.get(file) ?? []) {
      if (reached.has(edge.source) || !canPass(edge.source)) continue;
      reached.add(edge.source);
      next.set(edge.source, edge);
    }
  }
  return next;
}

export function chainFrom<Step extends EdgeRecord>(
  file: string,
  ways: ReadonlyMap<string, Step>,
): Step[] {
  const chain: Step[] = [];
  for (let step = ways.get(file); step; step = ways.get(step.target)) chain.push(step);
  return chain;
}

/** The shortest chain of one edge or more, so from a file to itself it is a cycle. */
export function shortestChain<Step extends EdgeRecord>(
  edges: readonly Step[],
  from: string,
  to: string,
): Step[] | undefined {
  const ways = waysTo(edges, [to]);
  const chains = edges
    .filter(({ source, target }) => source === from && (target === to || ways.has(target)))
    .map((edge) => [edge, ...chainFrom(edge.target, ways)]);
  return chains.sort((left, right) => left.length - right.length)[0];
}

/** The files in the order that a search finishes them. It keeps its own stack, as chains are long. */
function finishingOrder(outgoing: ReadonlyMap<string, readonly EdgeRecord[]>): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  const stack = [...outgoing.keys()].map((file) => ({ file, isDone: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isDone) finished.push(top.file);
    if (seen.has(top.file)) continue;
    seen.add(top.file);
    stack.push({ file: top.file, isDone: true });
    for (const { target } of outgoing.get(top.file) ?? [])
      if (!seen.has(target)) stack.push({ file: target, isDone: false });
  }
  return finished;
}

/** Each largest set of files that all lead to each other, with the edges among them (Kosaraju). */
export function findTangles<Step extends EdgeRecord>(
  edges: readonly Step[],
): { files: string[]; edges: Step[] }[] {
  const incoming = groupBy(edges, ({ target }) => target);
  const leaderOf = new Map<string, string>();
  for (const leader of finishingOrder(groupBy(edges, ({ source }) => source)).reverse()) {
    const members = leaderOf.has(leader) ? [] : [leader];
    for (const file of members) {
      if (leaderOf.has(file)) continue;
      leaderOf.set(file, leader);
      for (const { source } of incoming.get(file) ?? []) members.push(source);
    }
  }
  const inner = edges.filter(({ source, target }) => leaderOf.get(source) === leaderOf.get(target));
  return [...groupBy(inner, ({ source }) => leaderOf.get(source)).values()]
    .map((own) => ({
      files: [...new Set(own.map(({ source }) => source))].sort(compareText),
      edges: own,
    }))
    .sort((left, right) => compareText(left.files[0]!, right.files[0]!));
}
