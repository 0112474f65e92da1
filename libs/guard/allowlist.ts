// The three ways in which the guard writes an allowlist: it starts one, adopts a rule, or prunes.
import { join } from 'node:path';
import { isSeq, stringify, type Document } from 'yaml';
import { displayPath, writeSafely } from '../files/index.js';
import { compareText, count, groupBy, InputError } from '../model/index.js';
import { ruleOf, TRANSITIONAL, type Debt, type Gate } from './debt.js';
import { ALLOWLIST, rowKey } from './formats/index.js';
import { saveShard, type Shard } from './shards.js';
import { keepItems, resolveAliases } from './yaml-edits.js';

const SECTIONS = ['rows', 'imports'] as const;

type Adopted = Debt & Pick<Gate, 'section'>;

const debtsOf = (gates: readonly Gate[]): Adopted[] =>
  gates.flatMap(({ debts, section }) => [...debts.values()].map((one) => ({ ...one, section })));

const sitesIn = (rows: readonly { count: number }[]): number =>
  rows.reduce((sum, row) => sum + row.count, 0);

/** Gives each file, the heaviest first, to the shard that owns it, or else to the lightest. */
function spread(
  debts: readonly Adopted[],
  weights: readonly number[],
  owners = new Map<string, number>(),
): Adopted[][] {
  const shards = weights.map((weight) => ({ weight, debts: [] as Adopted[] }));
  const byFile = [...groupBy(debts, ({ subject }) => subject.file)];
  for (const [file, own] of byFile.sort(([, left], [, right]) => sitesIn(right) - sitesIn(left))) {
    const shard =
      shards[owners.get(file) ?? -1] ??
      shards.reduce((lightest, one) => (one.weight < lightest.weight ? one : lightest));
    shard.weight += sitesIn(own);
    for (const debt of own) shard.debts.push(debt);
  }
  return shards.map((shard) => shard.debts);
}

/** The lists of a shard that holds just these debts. */
function listsFor(debts: readonly Adopted[]): Record<'files' | Gate['section'], unknown[]> {
  const sorted = debts.toSorted((left, right) =>
    compareText(rowKey(left.subject), rowKey(right.subject)),
  );
  const rowsOf = (section: Gate['section']): object[] =>
    sorted
      .filter((one) => one.section === section)
      .map((one) => ({
        ...one.subject,
        count: one.count,
        class: TRANSITIONAL,
        reason: one.reason,
      }));
  return {
    files: [...new Set(sorted.map(({ subject }) => subject.file))],
    rows: rowsOf('rows'),
    imports: rowsOf('imports'),
  };
}

/** Adopts every site as debt. It gives a line for each shard. */
export function initAllowlist(
  root: string,
  shards: readonly Shard[],
  gates: readonly Gate[],
  amount: number,
): string[] {
  if (shards.length > 0) {
    throw new InputError(
      `${displayPath(join(root, ALLOWLIST.fileName))} is there already, and an allowlist only shrinks. Use --prune, or --adopt <rule> for a new rule, or delete it to start again.`,
    );
  }
  const hasState = gates.some(({ section }) => section === 'rows');
  return spread(debtsOf(gates), Array<number>(amount).fill(0)).map((own, index) => {
    const { files, rows, imports } = listsFor(own);
    const value = { files, ...(hasState && { rows }), ...(imports.length > 0 && { imports }) };
    const file = `${ALLOWLIST.fileName}/shard-${String(index + 1).padStart(String(amount).length, '0')}.yaml`;
    writeSafely(join(root, file), stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }));
    return `wrote ${file} with ${count(sitesIn(own), 'site')}`;
  });
}

function append(document: Document, name: string, items: readonly unknown[]): void {
  if (items.length === 0) return;
  const [list, added] = [document.get(name), document.createNode(items)];
  if (!isSeq(list)) return document.set(name, added);
  list.flow &&= list.items.length > 0;
  list.items = [...list.items, ...added.items];
}

/** Adds the debts of rules that have no row yet. */
export function adoptRules(
  root: string,
  shards: readonly Shard[],
  gates: readonly Gate[],
  names: readonly string[],
): string[] {
  const place = displayPath(join(root, ALLOWLIST.fileName));
  if (shards.length === 0) throw new InputError(`${place} is not there. Use --init-allowlist.`);
  const rows = shards.map(({ value }) => [...value.rows, ...value.imports]);
  const taken = rows.flat().find((row) => names.includes(ruleOf(row)));
  if (taken)
    throw new InputError(
      `${place} has rows for "${ruleOf(taken)}" already, and an allowlist only shrinks.`,
    );
  const owners = new Map(shards.flatMap(({ value }, at) => value.files.map((file) => [file, at])));
  const debts = debtsOf(gates).filter(({ subject }) => names.includes(ruleOf(subject)));
  return spread(debts, rows.map(sitesIn), owners).flatMap((own, index) => {
    if (own.length === 0) return [];
    const shard = shards[index]!;
    const lists = listsFor(own);
    lists.files = lists.files.filter((file) => !owners.has(file as string));
    resolveAliases(shard.document);
    for (const [name, items] of Object.entries(lists)) append(shard.document, name, items);
    saveShard(root, shard);
    return [`added ${count(sitesIn(own), 'site')} to ${shard.file}`];
  });
}

/** Lowers counts and drops rows that have no site. It never adds, and it keeps comments. */
export function pruneAllowlist(
  root: string,
  shards: readonly Shard[],
  gates: readonly Gate[],
): string[] {
  return shards.flatMap((shard) => {
    const { document, value } = shard;
    const rows = SECTIONS.flatMap((section) => {
      const gate = gates.find((one) => one.section === section && one.isSound);
      return value[section].map((row, index) => {
        const sites = gate?.knows(row.file) ? (gate.debts.get(rowKey(row))?.count ?? 0) : row.count;
        return { section, index, row, sites };
      });
    });
    const stale = rows.filter(({ row, sites }) => sites < row.count);
    if (stale.length === 0) return [];
    resolveAliases(document);
    for (const { section, index, sites } of stale) document.setIn([section, index, 'count'], sites);
    for (const [section, own] of groupBy(rows, (one) => one.section))
      keepItems(document.get(section), (index) => own[index]!.sites > 0);
    const owned = new Set(rows.filter(({ sites }) => sites > 0).map(({ row }) => row.file));
    keepItems(document.get('files'), (index) => owned.has(value.files[index]!));
    saveShard(root, shard);
    return [`pruned ${count(stale.length, 'row')} of ${shard.file}`];
  });
}
