// A tool's findings, in the groups and the order that `score` prints.
import { remember } from '../../../model/collections.js';
import { count } from '../../../model/text.js';
import { endsOf } from '../../../model/edge.js';
import { NO_CHOICE, type Address } from '../address.js';
import { toRows, type Columns } from '../columns.js';
import type { FixtureData, GroupData, NameFindingRow, ScoreData } from '../data.js';
import { isChosen, type Link, type Links } from '../edges/links.js';
import { choiceOf } from '../names/file.js';
import { fileWords, lacking } from '../search.js';
import { unpack } from '../unpack.js';

export type Item = Link | NameFindingRow;

export interface Section {
  key: string;
  kind: string;
  /** How many it has, and what they share. */
  amount: string;
  title: string;
  total: number;
  known: number;
  /** How many of them the search leaves. */
  size: number;
  /** Those that the search leaves. They are unpacked when first asked for. */
  items: () => readonly Item[];
}

const EDGE_TITLES = {
  phantom: 'only the tool reports them',
  missed: 'only the oracle has them',
  unjudged: 'the tool reports them in a blind spot, so they are no findings',
};

function edgeSection(kind: keyof typeof EDGE_TITLES, links: Links): Section[] {
  const [all, shown] = [links.all, links.shown].map((some) => {
    const own = some.filter(({ finding }) => finding?.kind === kind);
    return [...new Map(own.map((link) => [link.finding, link])).values()];
  }) as [Link[], Link[]];
  const known = all.filter(({ finding }) => finding!.known).length;
  const section = {
    ...{ key: kind, kind, amount: count(all.length, 'edge'), title: EDGE_TITLES[kind] },
    ...{ total: all.length, known, size: shown.length, items: () => shown },
  };
  return all.length > 0 ? [section] : [];
}

const unpacked = new WeakMap<GroupData, Columns<NameFindingRow>>();
const columnsOf = (group: GroupData): Columns<NameFindingRow> =>
  remember(unpacked, group, () => unpack(group.findings));

function nameSection(group: GroupData, { sources }: FixtureData, words: string[]): Section {
  const { key, kind, role, target, title, count: total, known } = group;
  const sought = lacking(words, `findings ${kind}s role:${role} kind:${target}`);
  const section = { key, kind, amount: count(total, 'name'), title, total, known };
  if (sought.length === 0) {
    let all: NameFindingRow[] | undefined;
    return { ...section, size: total, items: () => (all ??= toRows(columnsOf(group))) };
  }
  const byFile: string[][] = [];
  const rows = toRows(columnsOf(group), (row) => {
    const rest = (byFile[row[0]] ??= lacking(sought, fileWords(sources[row[0]]!.file)));
    const name = row[3].toLowerCase();
    return rest.every((word) =>
      word[0] === ':'
        ? `:${row[1]}:${row[2]}:`.startsWith(`${word}:`)
        : name.includes(word) || (word === 'known' && row[4] === 1),
    );
  });
  return { ...section, size: rows.length, items: () => rows };
}

export const sectionsOf = (
  fixture: FixtureData,
  { references }: ScoreData,
  links: Links,
  words: string[],
): Section[] => [
  ...edgeSection('phantom', links),
  ...edgeSection('missed', links),
  ...(references?.groups ?? []).map((group) => nameSection(group, fixture, words)),
  ...edgeSection('unjudged', links),
];

/** For each file that has any, how many of its findings on names the search leaves. */
export function findingsByFile(
  fixture: FixtureData,
  score: ScoreData | undefined,
  words: string[],
): Map<string, number> {
  const { groups = [], bySource = [] } = score?.references ?? {};
  const amounts = words.length === 0 ? bySource : bySource.map(() => 0);
  for (const group of words.length === 0 ? [] : groups)
    for (const [source] of nameSection(group, fixture, words).items() as NameFindingRow[])
      amounts[source]! += 1;
  return new Map(
    amounts.flatMap((amount, at) => (amount > 0 ? [[fixture.sources[at]!.file, amount]] : [])),
  );
}

export function choiceOfItem(item: Item, { sources }: FixtureData): Address {
  if (!Array.isArray(item)) return { ...NO_CHOICE, ...endsOf(item) };
  const [source, line, column, name] = item;
  return choiceOf(sources[source]!.file, { line, column, name });
}

export function isChosenItem({ sources }: FixtureData, address: Address): (item: Item) => boolean {
  const source = sources.findIndex(({ file }) => file === address.file);
  const [line, column] = (address.at ?? '').split(':').map(Number);
  return (item) =>
    Array.isArray(item)
      ? item[0] === source && item[1] === line && item[2] === column
      : isChosen(item, address);
}
