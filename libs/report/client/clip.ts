import type { Excerpt } from './data.js';

const AROUND = 100;

// With the `u` flag a cut falls between code points.
const HEAD = new RegExp(`^.{0,${AROUND}}`, 'su');

/** The start of a line, with an ellipsis if there is more. */
export function clipEnd(text: string): string {
  const [head] = HEAD.exec(text)!;
  return head.length < text.length ? `${head}…` : head;
}

function clipStart(text: string): string {
  const tail = [...text.slice(-2 * AROUND - 1)].slice(-AROUND).join('');
  return tail.length < text.length ? `…${tail}` : tail;
}

/** As much of a line as is worth reading around a part of it. */
export const clipAround = (line: string, start: number, end: number): Excerpt => [
  clipStart(line.slice(0, start)),
  line.slice(start, end),
  clipEnd(line.slice(end)),
];

/** Gives the index in a line of each column, which counts code points from 1. */
export function offsetsIn(line: string): (column: number) => number {
  if (!/[\uD800-\uDBFF]/.test(line)) return (column) => column - 1;
  const offsets = [0];
  for (const sign of line) offsets.push(offsets.at(-1)! + sign.length);
  return (column) => offsets[column - 1] ?? line.length;
}
