import { countUpTo, type Position } from '../../../model/index.js';

const PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

export type Locator = (offset: number) => Omit<Position, 'file'>;

/** The compiler's own places count UTF-16 units, and start a line at U+2028 and U+2029 too. */
export function locatorOf(text: string): Locator {
  const endsOf = (pattern: RegExp): number[] =>
    Array.from(text.matchAll(pattern), (found) => found.index + found[0].length);
  const starts = [0, ...endsOf(/\r\n?|\n/g)];
  const pairs = endsOf(PAIR);
  return (offset) => {
    const line = countUpTo(starts, offset);
    const start = starts[line - 1]!;
    const doubled = countUpTo(pairs, offset) - countUpTo(pairs, start);
    return { line, column: offset - start - doubled + 1 };
  };
}
