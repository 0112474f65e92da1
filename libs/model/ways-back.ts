// Closes each edge of a tangle into a cycle, in time and space that grow as the graph does.
import type { Pair } from './edge.js';
import { chainFrom, endsOfWays, LongChains, waysTo } from './queries.js';

// Searches may look at this many edges in all, and at some more for each edge that is asked about.
const WORK = 10_000_000;
const WORK_FOR_EACH = 500;

/** One of the two searches that meet in the middle. Files and edges are numbers here. */
class Search {
  readonly edgesOf: number[][];
  /** The edge by which each file was reached, in the round that `rounds` gives. */
  readonly by: Int32Array;
  readonly rounds: Int32Array;
  front: number[] = [];
  /** How many edges lead on from the front. */
  cost = 0;

  constructor(
    size: number,
    readonly near: readonly number[],
    readonly far: readonly number[],
  ) {
    this.edgesOf = Array.from({ length: size }, () => []);
    near.forEach((file, edge) => this.edgesOf[file]!.push(edge));
    this.by = new Int32Array(size);
    this.rounds = new Int32Array(size);
  }

  start(file: number, round: number): void {
    [this.front, this.cost] = [[file], this.edgesOf[file]!.length];
    this.rounds[file] = round;
    this.by[file] = -1;
  }

  /** Goes one step further, and gives the first file that the other search has reached too. */
  advance(other: Search, round: number): number | undefined {
    const { front, edgesOf, far, rounds, by } = this;
    [this.front, this.cost] = [[], 0];
    for (const file of front) {
      for (const edge of edgesOf[file]!) {
        const next = far[edge]!;
        if (rounds[next] === round) continue;
        rounds[next] = round;
        by[next] = edge;
        if (other.rounds[next] === round) return next;
        this.front.push(next);
        this.cost += edgesOf[next]!.length;
      }
    }
    return undefined;
  }

  edgesBackFrom(file: number): number[] {
    const edges: number[] = [];
    for (let edge = this.by[file]!; edge !== -1; edge = this.by[this.near[edge]!]!)
      edges.push(edge);
    return edges;
  }
}

const reverse = <Step extends Pair>(step: Step): Pair & { step: Step } => ({
  source: step.target,
  target: step.source,
  step,
});

/** Ways that need no search: towards one file of the tangle, and out from it again. */
function waysThrough<Step extends Pair>(
  hub: string,
  edges: readonly Step[],
  mayShow: (steps: number) => boolean,
): (edge: Step) => Step[] | undefined {
  const [inward, outward] = [waysTo(edges, [hub]), waysTo(edges.map(reverse), [hub])];
  const [toHub, fromHub] = [endsOfWays(inward), endsOfWays(outward)];
  return ({ source, target }) => {
    const steps = (toHub.get(target)?.steps ?? 0) + (fromHub.get(source)?.steps ?? 0);
    if (!mayShow(steps)) return undefined;
    const first = chainFrom(target, inward);
    const passed = new Map([target, ...first.map((one) => one.target)].map((one, at) => [one, at]));
    // The two halves are joined where they first touch, so that no file comes twice.
    const second: Step[] = [];
    let file = source;
    for (; !passed.has(file); file = second.at(-1)!.source) second.push(outward.get(file)!.step);
    return [...first.slice(0, passed.get(file)), ...second.reverse()];
  };
}

export class WaysBack {
  readonly #long = new LongChains();
  #work = WORK;

  /**
   * For an edge of the tangle, a way from its target to its source. It is a shortest one while the
   * work lasts, and there is none if it is long and too many long ones have been given.
   */
  within<Step extends Pair>(tangle: {
    files: readonly string[];
    edges: readonly Step[];
  }): (edge: Step) => Step[] | undefined {
    const { files, edges } = tangle;
    const numbers = new Map(files.map((file, index) => [file, index]));
    const sources = edges.map(({ source }) => numbers.get(source)!);
    const targets = edges.map(({ target }) => numbers.get(target)!);
    const ahead = new Search(files.length, sources, targets);
    const behind = new Search(files.length, targets, sources);
    let round = 0;

    const shortest = (from: number, to: number): Step[] | undefined => {
      round += 1;
      ahead.start(from, round);
      behind.start(to, round);
      let met = from === to ? from : undefined;
      while (met === undefined) {
        const [one, other] = ahead.cost < behind.cost ? [ahead, behind] : [behind, ahead];
        if (one.cost > this.#work) return undefined;
        this.#work -= one.cost;
        met = one.advance(other, round);
      }
      return [...ahead.edgesBackFrom(met).reverse(), ...behind.edgesBackFrom(met)].map(
        (edge) => edges[edge]!,
      );
    };

    const mayShow = (steps: number): boolean => this.#long.allows(steps, tangle);
    const busyness = (file: number): number =>
      ahead.edgesOf[file]!.length * behind.edgesOf[file]!.length;
    const hub = files.reduce((best, _, file) => (busyness(file) > busyness(best) ? file : best), 0);
    let throughHub: ((edge: Step) => Step[] | undefined) | undefined;
    return (edge) => {
      this.#work += WORK_FOR_EACH;
      const way = shortest(numbers.get(edge.target)!, numbers.get(edge.source)!);
      if (way) return mayShow(way.length) ? way : undefined;
      return (throughHub ??= waysThrough(files[hub]!, edges, mayShow))(edge);
    };
  }
}
