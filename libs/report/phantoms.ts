// Why a phantom is no edge, and which lines may have made a tool report it.
import {
  chainFrom,
  groupBy,
  ownIn,
  remember,
  uniqueBy,
  waysTo,
  type Edge,
  type Pair,
} from '../model/index.js';
import { isManual } from '../oracle/index.js';
import type { NameFinding, Score } from '../score/index.js';
import { clipAround, offsetsIn } from './client/clip.js';
import { explainByMention, MOST_SUSPECTS, type Cause } from './mentions.js';
import type { Reading } from './reading.js';

const NEAR_MISSES: Record<string, (imported: string, target: string) => string> = {
  stubs: (imported, target) => `One of ${imported} and ${target} holds the types of the other.`,
  ancestors: (imported, target) => `${target} stands for a folder above ${imported}.`,
  reexports: (imported, target) => `${imported} passes on a name that comes from ${target}.`,
};

export interface PhantomCause extends Cause {
  /** The compiler has an edge between the two files, so there is no phantom to shrink. */
  isDerived?: boolean;
}

export class Phantoms {
  readonly #reading: Reading;
  readonly #from: Map<string, Edge[]>;
  readonly #derivedFrom: Map<string, Edge[]>;
  readonly #present: ReadonlySet<string>;
  readonly #ways = new Map<string, Map<string, Edge>>();
  readonly #names = new Map<Score, Map<string, NameFinding[]>>();

  constructor(reading: Reading) {
    this.#reading = reading;
    this.#from = groupBy(reading.graph.edges, ({ source }) => source);
    this.#derivedFrom = groupBy(reading.derivation.edges, ({ source }) => source);
    this.#present = new Set(reading.subject.listing.files);
  }

  async explain(pair: Pair, score: Score): Promise<PhantomCause> {
    const { source, target } = pair;
    if (!this.#present.has(source))
      return { why: `The fixture has no file ${source}.`, suspects: [] };
    const derived = await this.#byDerivedEdge(pair);
    if (derived) return { ...derived, isDerived: true };
    const cause =
      (await this.#byWrongName(pair, score)) ??
      (await this.#byNearMiss(pair)) ??
      (await explainByMention(this.#reading, pair)) ??
      (await this.#byOtherEdges(pair));
    const first = !this.#present.has(target)
      ? `The fixture has no file ${target}.`
      : isManual(this.#reading.subject)
        ? 'expected.json does not list this edge.'
        : `No import in ${source} resolves to ${target}.`;
    return { why: [first, cause?.why].filter(Boolean).join(' '), suspects: cause?.suspects ?? [] };
  }

  async #causedBy(edges: readonly Edge[], why: string): Promise<Cause> {
    const sites = await Promise.all(
      edges.slice(0, MOST_SUSPECTS).map((edge) => this.#reading.sitesOf(edge)),
    );
    const suspects = uniqueBy(sites.flat(), ({ cell, line }) => `${cell}:${line}`);
    return { why, suspects: suspects.slice(0, MOST_SUSPECTS) };
  }

  #byDerivedEdge({ source, target, relation }: Pair): Promise<Cause> | undefined {
    const isSame = (edge: Edge): boolean => edge.target === target;
    const real = this.#from.get(source)?.find(isSame);
    if (real)
      return this.#causedBy(
        [real],
        `The files are linked, but the relation is "${real.relation}" and not "${relation}".`,
      );
    const suppressed = this.#derivedFrom.get(source)?.find(isSame);
    const why = 'The compiler derives this edge, and oracle.overrides.json suppresses it.';
    return suppressed && this.#causedBy([suppressed], why);
  }

  async #byWrongName({ source, target }: Pair, score: Score): Promise<Cause | undefined> {
    const { wrong = [], phantoms = [] } = score.references ?? {};
    const byFile = remember(this.#names, score, () =>
      groupBy([...wrong, ...phantoms], ({ file }) => file),
    );
    const own = byFile.get(source)?.filter(({ got }) => got.some(({ file }) => file === target));
    if (!own?.[0]) return undefined;
    const lines = await this.#reading.linesOf(source);
    return {
      why: `The tool wrongly takes "${own[0].name}" for a name of that file.`,
      suspects: own.slice(0, MOST_SUSPECTS).map(({ line, column, name, container }) => {
        const text = lines[line - 1] ?? '';
        const start = offsetsIn(text)(column);
        return { line, container, excerpt: clipAround(text, start, start + name.length) };
      }),
    };
  }

  /** The source's own edges that lead on to the target, the nearest first. */
  #chains({ source, target }: Pair): Edge[][] {
    const ways = remember(this.#ways, target, () => waysTo(this.#reading.graph.edges, [target]));
    return (this.#from.get(source) ?? [])
      .map((edge) => [edge, ...chainFrom(edge.target, ways)])
      .filter((chain) => chain.length > 1 && chain.every((step) => step.target !== source))
      .sort((left, right) => left.length - right.length);
  }

  #byNearMiss(pair: Pair): Promise<Cause> | undefined {
    const { source, target } = pair;
    const own = this.#from.get(source) ?? [];
    const all = own.map((edge) => edge.target);
    const [kind, holds] =
      Object.entries(this.#reading.insight.kinship ?? {}).find(([, test]) =>
        test(source, target, all),
      ) ?? [];
    if (!kind || !holds) return undefined;
    // Some kinds hold whatever the true edges are, and then those that lead there are to blame.
    const edges = holds(source, target, [])
      ? this.#chains(pair)
          .filter((chain, _, [nearest]) => chain.length === nearest!.length)
          .map(([first]) => first!)
      : own.filter((edge) => holds(source, target, [edge.target]));
    const words = edges[0] && ownIn(NEAR_MISSES, kind)?.(edges[0].target, target);
    const advice = `To count such near misses apart, add "${kind}" to the tool's "tolerate".`;
    return this.#causedBy(edges, words ? `${words} ${advice}` : advice);
  }

  async #byOtherEdges(pair: Pair): Promise<Cause> {
    const { source, target } = pair;
    const [chain] = this.#chains(pair);
    if (chain) {
      const between = chain.slice(0, -1).map((step) => step.target);
      return this.#causedBy([chain[0]!], `It gets there only through ${between.join(' → ')}.`);
    }
    const isReversed = this.#from.get(target)?.some((edge) => edge.target === source);
    const why = isReversed
      ? `The edge goes the other way: ${target} depends on ${source}.`
      : 'None of its lines has the name of that file.';
    return { why, suspects: [] };
  }
}
