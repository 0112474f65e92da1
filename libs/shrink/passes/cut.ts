import type { Cut, Span } from '../../model/index.js';

/** A file's bytes, one in each character, with the corpus's line for each of its lines. */
export interface Text {
  bytes: string;
  lines: readonly number[];
}

const breaksIn = (bytes: string): number => bytes.match(/\r\n?|\n/g)?.length ?? 0;

export function toText(content: Buffer, lines?: readonly number[]): Text {
  const bytes = content.toString('latin1');
  return {
    bytes,
    lines: lines ?? Array.from({ length: breaksIn(bytes) + 1 }, (_, index) => index + 1),
  };
}

/** A statement's cut: with its `;`, and with its lines if it has them to itself. */
export function cutStatement({ bytes }: Text, { start, end }: Span): Cut {
  const after = /[ \t]*(?:;[ \t]*)?(\r\n?|\n|$)?/y;
  after.lastIndex = end;
  const [rest, lineEnd] = after.exec(bytes)!;
  let before = start;
  while (bytes[before - 1] === ' ' || bytes[before - 1] === '\t') before -= 1;
  const isAlone = lineEnd !== undefined && (before === 0 || /[\r\n]/.test(bytes[before - 1]!));
  return {
    start: lineEnd === undefined ? start : before,
    end: end + rest.length - (isAlone ? 0 : (lineEnd?.length ?? 0)),
    replacement: '',
  };
}

/** The cuts that leave only `block` of a statement, indented as the statement was. */
export function liftCuts({ bytes }: Text, statement: Span, block: readonly Span[]): Cut[] {
  const [start, end] = [block[0]!.start, block.at(-1)!.end];
  const indentAt = (offset: number): number =>
    /^[ \t]*/.exec(bytes.slice(bytes.lastIndexOf('\n', offset) + 1, offset))![0].length;
  const surplus = Math.max(0, indentAt(start) - indentAt(statement.start));
  const indents = [
    ...bytes.slice(start, end).matchAll(new RegExp(`(?<=\\n)[ \\t]{${surplus}}`, 'g')),
  ];
  const spans = indents.map(({ index }) => ({
    start: start + index,
    end: start + index + surplus,
  }));
  return [{ start: statement.start, end: start }, ...spans, { start: end, end: statement.end }].map(
    (span) => ({ ...span, replacement: '' }),
  );
}

export function lineCuts({ bytes }: Text): Cut[] {
  return [...bytes.matchAll(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g)].map(({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    replacement: '',
  }));
}

/** The cuts may overlap in spaces alone. */
export function applyCuts({ bytes, lines }: Text, cuts: readonly Cut[]): Text {
  let result = '';
  const kept = [lines[0]!];
  let [offset, line] = [0, 0];
  for (const { start, end, replacement } of [
    ...cuts.toSorted((left, right) => left.start - right.start),
    { start: bytes.length, end: bytes.length, replacement: '' },
  ]) {
    const piece = bytes.slice(offset, start);
    for (let left = breaksIn(piece); left > 0; left -= 1) kept.push(lines[(line += 1)]!);
    result += piece + replacement;
    line += breaksIn(bytes.slice(start, end));
    // A line that is still blank takes its number from what comes next.
    if (/(^|[\r\n])[ \t]*$/.test(result.slice(-200))) kept[kept.length - 1] = lines[line]!;
    offset = end;
  }
  return { bytes: result, lines: kept };
}
