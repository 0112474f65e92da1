// Names that are followed through the cuts. A cut is in bytes, and the oracle counts code points.
import type { Cut, FactKind, Position, Span, Written } from '../../model/index.js';

/** A module has no name, and so stays where it is. */
export interface Mark extends Written {
  span: Span;
}

export interface MarkedReference {
  site: Mark;
  /** None for an external name. */
  targets: Mark[];
  /** Where the tool points, if that is in the fixture. */
  wrong?: Mark;
}

const LINE_END = /\r\n?|\n/;

function positionOf(bytes: Buffer, offset: number): Omit<Position, 'file'> {
  const lines = new TextDecoder().decode(bytes.subarray(0, offset)).split(LINE_END);
  return { line: lines.length, column: [...lines.at(-1)!].length + 1 };
}

/** If the name is not found in the bytes, as in UTF-16, all of its file must stay. */
export function markName({ file, line, column, name }: Written, bytes: Buffer): Mark {
  const written = { file, line, column, name };
  if (name === '') return { ...written, span: { start: 0, end: 0 } };
  const starts = [0];
  for (const found of bytes.toString('latin1').matchAll(new RegExp(LINE_END, 'g')))
    starts.push(found.index + found[0].length);
  const [from = bytes.length, to = bytes.length] = starts.slice(line - 1, line + 1);
  for (let at = bytes.indexOf(name, from); at !== -1 && at < to; at = bytes.indexOf(name, at + 1)) {
    if (positionOf(bytes.subarray(from), at - from).column === column)
      return { ...written, span: { start: at, end: at + Buffer.byteLength(name) } };
  }
  return { ...written, span: { start: 0, end: bytes.length } };
}

function mapMarks(
  { site, targets, wrong }: MarkedReference,
  file: string,
  change: (mark: Mark) => Mark,
): MarkedReference {
  const own = (mark: Mark): Mark => (mark.file === file && mark.name ? change(mark) : mark);
  return { site: own(site), targets: targets.map(own), wrong: wrong && own(wrong) };
}

/** The cuts may overlap in spaces. */
function moveSpan({ start, end }: Span, cuts: readonly Cut[]): Span {
  let [shift, reached] = [0, 0];
  for (const cut of cuts.toSorted((left, right) => left.start - right.start)) {
    if (cut.end > start) break;
    shift += cut.replacement.length - (cut.end - Math.max(cut.start, reached));
    reached = cut.end;
  }
  return { start: start + shift, end: end + shift };
}

export const MARKED: Pick<FactKind<MarkedReference>, 'anchors' | 'move'> = {
  anchors: ({ site, targets, wrong }) => [site, ...targets, ...(wrong ? [wrong] : [])],
  move: (reference, { file, cuts }) =>
    mapMarks(reference, file, (mark) => ({ ...mark, span: moveSpan(mark.span, cuts) })),
};

/** Gives the marks of a file the lines and columns that their spans have in its new bytes. */
export const settleMarks = (
  reference: MarkedReference,
  file: string,
  bytes: Buffer,
): MarkedReference =>
  mapMarks(reference, file, (mark) => ({ ...mark, ...positionOf(bytes, mark.span.start) }));
