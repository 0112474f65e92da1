import { groupBy } from './collections.js';
import type { Pair } from './edge.js';
import { compareText } from './order.js';

/**
 * For each file that leads to one of `goals`, the first edge of a shortest way there. A way passes
 * only through files that `canPass` lets it.
 */
export function waysTo<Step extends Pair>(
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

export function chainFrom<Step extends Pair>(
  file: string,
  ways: ReadonlyMap<string, Step>,
): Step[] {
  const chain: Step[] = [];
  for (let step = ways.get(file); step; step = ways.get(step.target)) chain.push(step);
  return chain;
}

/** Where each of the ways that `waysTo` gave ends, and after how many steps. */
export function endsOfWays(
  ways: ReadonlyMap<string, Pair>,
): Map<string, { goal: string; steps: number }> {
  const ends = new Map<string, { goal: string; steps: number }>();
  for (const [file, { target }] of ways) {
    const { goal, steps } = ends.get(target) ?? { goal: target, steps: 0 };
    ends.set(file, { goal, steps: steps + 1 });
  }
  return ends;
}

/** `start`, and every file that it leads to in at most `depth` steps, through files that `canPass`. */
export function reachedFrom(
  start: Iterable<string>,
  edges: readonly Pair[],
  canPass: (file: string) => boolean = () => true,
  depth = Infinity,
): Set<string> {
  const outgoing = groupBy(edges, ({ source }) => source);
  const steps = new Map([...start].map((file) => [file, 0]));
  for (const [file, taken] of steps) {
    if (taken >= depth) break;
    for (const { target } of outgoing.get(file) ?? [])
      if (!steps.has(target) && canPass(target)) steps.set(target, taken + 1);
  }
  return new Set(steps.keys());
}

export const reversed = (edges: readonly Pair[]): Pair[] =>
  edges.map(({ source, target }) => ({ source: target, target: source }));

/** The shortest chain of one edge or more, so from a file to itself it is a cycle. */
export function shortestChain<Step extends Pair>(
  edges: readonly Step[],
  from: string,
  to: string,
): Step[] | undefined {
  const ways = waysTo(edges, [to]);
  const ends = endsOfWays(ways);
  const stepsAfter = ({ target }: Step): number => ends.get(target)?.steps ?? 0;
  const [first] = edges
    .filter(({ source, target }) => source === from && (target === to || ways.has(target)))
    .sort((left, right) => stepsAfter(left) - stepsAfter(right));
  return first && [first, ...chainFrom(first.target, ways)];
}

const SHORT_CHAIN = 50;
const LONG_STEPS = 100_000;

/** A chain for each edge could take the square of the graph's size, so long ones are rationed. */
export class LongChains {
  readonly #served = new Set<unknown>();
  #left = LONG_STEPS;

  /** The first long chain of each `group` is always allowed. */
  allows(steps: number, group: unknown): boolean {
    if (steps <= SHORT_CHAIN) return true;
    if (steps > this.#left && this.#served.has(group)) return false;
    this.#served.add(group);
    this.#left -= steps;
    return true;
  }
}

/** The files in the order that a search finishes them. It keeps its own stack, as chains are long. */
function finishingOrder(outgoing: ReadonlyMap<string, readonly Pair[]>): string[] {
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
export function findTangles<Step extends Pair>(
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
