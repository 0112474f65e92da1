import type * as z from 'zod';
import { uniqueBy } from './collections.js';
import { compareText } from './order.js';

/** Offsets in a file's bytes. `end` is the first one that is not in it. */
export interface Span {
  start: number;
  end: number;
}

/** One change that the shrinker makes to a file. */
export interface Cut extends Span {
  replacement: string;
}

/** A file that a fact needs, and the part of it, if there is one, that must stay as it is. */
export interface Anchor {
  file: string;
  span?: Span;
}

/** The kinds of fact that a compiler can be asked for. */
export type FactName = 'edges' | 'references';

/** How facts of one kind are stored, compared, shown, and followed through the shrinker's cuts. */
export interface FactKind<Fact> {
  name: FactName;
  /** One of them, in a sentence. */
  noun: string;
  /** Of a fact in a file that users keep, such as a baseline. */
  schema: z.ZodType<Fact>;
  /** Equal for two facts that are the same. An edit elsewhere in the file does not change it. */
  key: (fact: Fact) => string;
  describe: (fact: Fact) => string;
  /** What the shrinker must keep. The first is where the fact is written. */
  anchors: (fact: Fact) => Anchor[];
  /** The same fact after cuts that spare its anchors. */
  move: (fact: Fact, cuts: { file: string; cuts: readonly Cut[] }) => Fact;
}

type Keyed<Fact> = Pick<FactKind<Fact>, 'key'>;

/** A test for whether a fact is one of `facts`. */
export function amongFacts<Fact>(
  { key }: Keyed<Fact>,
  facts: readonly NoInfer<Fact>[],
): (fact: Fact) => boolean {
  if (facts.length === 0) return () => false;
  const keys = new Set(facts.map(key));
  return (fact) => keys.has(key(fact));
}

/** Splits `items` into those that `others` has too and those that it lacks. */
export function splitFacts<Fact, Item extends Fact>(
  kind: Keyed<Fact>,
  items: readonly Item[],
  others: readonly NoInfer<Fact>[],
): { matched: Item[]; unmatched: Item[] } {
  const split = { matched: [] as Item[], unmatched: [] as Item[] };
  const isMatched = amongFacts(kind, items.length > 0 ? others : []);
  for (const item of items) (isMatched(item) ? split.matched : split.unmatched).push(item);
  return split;
}

/** Each fact once, in the order of the keys. */
export function tidyFacts<Fact, Item extends Fact>(
  { key }: Keyed<Fact>,
  items: readonly Item[],
): Item[] {
  return uniqueBy(items, key).sort((left, right) => compareText(key(left), key(right)));
}

/** A fact after cuts in one file, or `undefined` if one of them goes into an anchor. */
export function carryFact<Fact>(
  kind: Pick<FactKind<Fact>, 'anchors' | 'move'>,
  fact: Fact,
  file: string,
  cuts: readonly Cut[],
): Fact | undefined {
  const isHarmed = ({ file: own, span }: Anchor): boolean =>
    own === file && !!span && cuts.some(({ start, end }) => start < span.end && span.start < end);
  return kind.anchors(fact).some(isHarmed) ? undefined : kind.move(fact, { file, cuts });
}
