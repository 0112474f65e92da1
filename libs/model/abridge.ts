// How much of a long list a person is shown. JSON is always whole.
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
