// Ranges of a file, which a helper gives as a flat list, by how they lie inside each other.
import { digestValue } from '../../files/index.js';
import { countUpTo, type Span } from '../../model/index.js';
import type { Definition, Outline, Statement } from '../index.js';

export interface FlatOutline {
  definitions: Definition[];
  spans: readonly Omit<Statement, 'blocks'>[];
  /** Any text that is the same for files that differ only in names and values. */
  shape: string;
}

const outerFirst = (left: Span, right: Span): number =>
  left.start - right.start || right.end - left.end;

/** Statements that overlap, as the declarations in `int a, b;` do, are cut as one. */
function nestStatements(spans: FlatOutline['spans']): Statement[] {
  const top: Statement[] = [];
  const open: Statement[] = [];
  for (const span of spans.filter(({ start, end }) => start < end).sort(outerFirst)) {
    while (open.length > 0 && open.at(-1)!.end <= span.start) open.pop();
    const parent = open.at(-1);
    if (parent && (span.end > parent.end || outerFirst(parent, span) === 0)) {
      for (const around of open) around.end = Math.max(around.end, span.end);
      continue;
    }
    const statement = { ...span, blocks: [] };
    (parent ? (parent.blocks[0] ??= []) : top).push(statement);
    open.push(statement);
  }
  return top;
}

export const toOutline = ({ definitions, spans, shape }: FlatOutline): Outline => ({
  definitions,
  statements: nestStatements(spans),
  shape: digestValue(shape),
  hasMisplaced: false,
});

/** Finds the innermost of some ranges that holds an offset. */
export function innermostOf<Range extends Span>(
  ranges: readonly Range[],
): (offset: number) => Range | undefined {
  const sorted = ranges.toSorted(outerFirst);
  const starts = sorted.map(({ start }) => start);
  const parents: number[] = [];
  const holding = (from: number, offset: number): number => {
    let at = from;
    while (at >= 0 && sorted[at]!.end <= offset) at = parents[at]!;
    return at;
  };
  for (const [at, start] of starts.entries()) parents.push(holding(at - 1, start));
  return (offset) => sorted[holding(countUpTo(starts, offset) - 1, offset)];
}
