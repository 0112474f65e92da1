// Merges a file that people write: lists of rows under names, with comments anywhere.
import { compareText } from '../model/index.js';
import {
  alignRows,
  mapSides,
  mergeOrder,
  mergeRows,
  winnerOf,
  withMarkers,
  type Merged,
  type Sides,
} from './rows.js';

export interface Span {
  start: number;
  end: number;
}

export interface RowSpan extends Span {
  key: string;
  value: unknown;
  /** As it will be written, with its indent. */
  text: string;
}

export interface Layout {
  text: string;
  comments: Span[];
  /** Each starts at its name. */
  sections: (Span & { name: string; rows: RowSpan[] })[];
}

/** How one syntax writes the parts. Each function gives whole lines, or one without its end. */
export interface Syntax {
  open: string;
  close: string;
  /** The indent of a comment above a section, and above a row. */
  indents: [string, string];
  /** What follows a row that is not the last. */
  separator: string;
  section(name: string, body: string, hasRows: boolean): string;
}

interface Row extends RowSpan {
  inner: string[];
  above: string[];
  after: string[];
}

interface Section {
  name: string;
  above: string[];
  rows: Row[];
  below: string[];
}

interface Parsed {
  head: string[];
  sections: Section[];
  foot: string[];
}

/** Gives each comment to the row or the section that it stands at. */
function attachComments({ text, comments, sections: spans }: Layout): Parsed {
  const sections = spans.map((span) => ({
    ...span,
    above: [] as string[],
    below: [] as string[],
    rows: span.rows.map((row): Row => ({ ...row, inner: [], above: [], after: [] })),
  }));
  const parsed: Parsed = { head: [], sections, foot: [] };
  for (const { start, end } of comments) {
    const section = sections.find(
      (one) =>
        start < one.end || one.rows.some((row) => !text.slice(row.end, start).includes('\n')),
    );
    const before = section?.rows.findLast((row) => row.start <= start);
    let list = section ? section.above : sections.length > 0 ? parsed.foot : parsed.head;
    const comment = text.slice(start, end).trimEnd();
    if (before && start < before.end)
      list = before.text.includes(comment) ? before.inner : before.above;
    else if (before && !text.slice(before.end, start).includes('\n')) list = before.after;
    else if (section && section.start < start)
      list = section.rows.find((row) => start < row.start)?.above ?? section.below;
    else if (section === sections[0] && !text.slice(0, start).includes('{')) list = parsed.head;
    list.push(comment);
  }
  return parsed;
}

const mergeComments = (sides: Sides<readonly string[]>): string[] => mergeRows(sides, String);

const toLines = (comments: readonly string[], indent: string): string =>
  comments.map((line) => `${indent}${line}\n`).join('');

/** The version that stands, `undefined` if the row goes, or `'conflict'`. */
function chooseRow(sides: Sides<Row | undefined>): Row | undefined | 'conflict' {
  const values = mapSides(sides, (row) => row?.value);
  const winner = winnerOf(values);
  const { ours, theirs } = sides;
  if (!winner) return 'conflict';
  if (!ours || !theirs || winnerOf({ ...values, base: 0 }) === undefined) return sides[winner];
  // They say the same, so only the writing is to choose.
  const written = winnerOf(mapSides(sides, (row) => row && [row.text, row.after]));
  return written
    ? sides[written]
    : [ours, theirs].sort((left, right) =>
        compareText([left.text, ...left.after].join(), [right.text, ...right.after].join()),
      )[0];
}

/** A comment that one side hung on another row, while its first row stayed, is still one comment. */
function commentBudget(sides: Sides<Section | undefined>): (comment: string) => boolean {
  const kept = new Set(
    [sides.ours, sides.theirs].flatMap((one) => one?.rows.map(({ key }) => key) ?? []),
  );
  const all = mapSides(sides, (section) =>
    (section?.rows ?? [])
      .filter(({ key }) => kept.has(key))
      .flatMap((row) => [...row.above, ...row.inner, ...row.after])
      .concat(section?.below ?? []),
  );
  const used = new Map<string, number>();
  return (comment) => {
    const { base, ours, theirs } = mapSides(
      all,
      (list) => list.filter((one) => one === comment).length,
    );
    used.set(comment, (used.get(comment) ?? 0) + 1);
    return used.get(comment)! <= Math.max(ours, theirs, ours + theirs - base);
  };
}

function mergeSection(
  sides: Sides<Section | undefined>,
  contested: ReadonlySet<string>,
  { indents, separator }: Syntax,
): Merged & { hasRows: boolean } {
  const aligned = alignRows(
    mapSides(sides, (section) => section?.rows ?? []),
    ({ key }) => key,
  );
  const chosen = aligned.map((row) =>
    contested.has((row.ours ?? row.theirs)?.key ?? '') ? 'conflict' : chooseRow(row),
  );
  const isDue = commentBudget(sides);
  const last = chosen.findLastIndex(Boolean);
  const pieces = aligned.map((versions, index) => {
    const choice = chosen[index];
    const shown = choice === 'conflict' ? [versions.ours, versions.theirs] : [choice];
    const comments = mergeComments(
      mapSides(versions, (row) => (row ? [...row.above, ...row.inner, ...row.after] : [])),
    );
    // A comment that the chosen text lacks goes above it, so that none is lost.
    const above = comments
      .filter((one) => !shown.some((row) => row && [...row.inner, ...row.after].includes(one)))
      .filter(isDue);
    const [first = '', second = ''] = shown.map((row) =>
      row ? `${[row.text + (index < last ? separator : ''), ...row.after].join(' ')}\n` : '',
    );
    return (
      toLines(above, indents[1]) + (choice === 'conflict' ? withMarkers(first, second) : first)
    );
  });
  const below = toLines(
    mergeComments(mapSides(sides, (section) => section?.below ?? [])).filter(isDue),
    indents[1],
  );
  return {
    text: pieces.join('') + below,
    conflicts: chosen.filter((one) => one === 'conflict').length,
    hasRows: last !== -1,
  };
}

/** The rows that each side put under another name, such as one that is both added and suppressed. */
function contestedKeys(sides: Sides<Parsed>): Set<string> {
  const homes = mapSides(
    sides,
    ({ sections }) =>
      new Map(sections.flatMap(({ name, rows }) => rows.map(({ key }) => [key, name]))),
  );
  const shared = [...homes.ours.keys()].filter((key) => homes.theirs.has(key));
  return new Set(shared.filter((key) => !winnerOf(mapSides(homes, (home) => home.get(key)))));
}

export function mergeWritten(layouts: Sides<Layout>, syntax: Syntax): Merged {
  const untouched = winnerOf(mapSides(layouts, ({ text }) => text));
  if (untouched) return { text: layouts[untouched].text, conflicts: 0 };
  const sides = mapSides(layouts, attachComments);
  const contested = contestedKeys(sides);
  const names = mergeOrder(mapSides(sides, ({ sections }) => sections.map(({ name }) => name)));
  const sections = names.flatMap((name) => {
    const versions = mapSides(sides, (one) =>
      one.sections.find((section) => section.name === name),
    );
    const merged = mergeSection(versions, contested, syntax);
    const above = toLines(
      mergeComments(mapSides(versions, (section) => section?.above ?? [])),
      syntax.indents[0],
    );
    const isKept = versions[winnerOf(mapSides(versions, Boolean))!] !== undefined;
    return isKept || merged.text || above
      ? [{ ...merged, text: above + syntax.section(name, merged.text, merged.hasRows) }]
      : [];
  });
  const [head, foot] = (['head', 'foot'] as const).map((end) =>
    toLines(mergeComments(mapSides(sides, (one) => one[end])), ''),
  );
  const body = sections
    .map(({ text }, index) => `${text}${index < sections.length - 1 ? syntax.separator : ''}\n`)
    .join('');
  return {
    text: `${head}${syntax.open}${body}${syntax.close}${foot}`,
    conflicts: sections.reduce((sum, one) => sum + one.conflicts, 0),
  };
}
