// How much of a long list a person is shown. JSON is always whole.
import { groupBy } from './collections.js';
import { count } from './text.js';

export interface Brevity {
  /** How many of each list are shown. */
  most: number;
  /** A sentence that says how to see the others. */
  rest: string;
}

const FEW = 10;

/** For a task, which takes no `--all` and leaves the whole list in a file. */
export const briefBeside = (file: string): Brevity => ({
  most: FEW,
  rest: `${file} has them all.`,
});

/** For a task that leaves no such file. */
export const briefFor = (command?: string): Brevity => ({
  most: FEW,
  rest: `"fixture-oracle${command ? ` ${command}` : ''}" shows them with --all.`,
});

export const WHOLE: Brevity = { most: Infinity, rest: '' };

/** For a command that takes `--all`. */
export const brevityOf = ({ all }: { all?: boolean }): Brevity => ({
  most: all ? Infinity : FEW,
  rest: 'Add --all to see them.',
});

/** The lines of the first few items, and one that counts the others. `noun` is singular. */
export function abridge<Item>(
  items: readonly Item[],
  { most, rest }: Brevity,
  noun: string,
  linesOf: (item: Item) => string | readonly string[],
): string[] {
  const lines = items.slice(0, most).flatMap((item) => linesOf(item));
  const more = items.length - most;
  return more > 0 ? [...lines, `…and ${count(more, `more ${noun}`)}. ${rest}`] : lines;
}

/** As `abridge`, with a few of each group, in the order given. `nounOf` names an item's group. */
export function abridgeGroups<Item>(
  items: readonly Item[],
  brevity: Brevity,
  nounOf: (item: Item) => string,
  linesOf: (item: Item) => string | readonly string[],
): string[] {
  const groups = [...groupBy(items, nounOf)];
  const shown = new Set(groups.flatMap(([, group]) => group.slice(0, brevity.most)));
  return [
    ...items.filter((item) => shown.has(item)).flatMap((item) => linesOf(item)),
    ...groups.flatMap(([noun, group]) => abridge(group, brevity, noun, () => [])),
  ];
}

/** Messages that differ only in their paths, names and numbers are one group. */
export function abridgeAlike(
  messages: readonly string[],
  brevity: Brevity,
  noun: string,
): string[] {
  const shapeOf = (text: string): string => text.replace(/"[^"]*"|\S*[./#\d]\S*/g, '');
  return [...groupBy(messages, shapeOf).values()].flatMap((group) =>
    abridge(group, brevity, `such ${noun}`, String),
  );
}
