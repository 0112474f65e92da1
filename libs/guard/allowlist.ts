import { join } from 'node:path';
import { stringify } from 'yaml';
import {
  displayPath,
  isFolder,
  parseYamlText,
  readFolder,
  readTextFile,
  writeSafely,
  type YamlFile,
} from '../files/index.js';
import { compareText, count, groupBy, InputError } from '../model/index.js';
import type { CensusSite } from './census.js';
import { ALLOWLIST, rowKey, type AllowlistRow } from './formats/index.js';
import { keepItems, resolveAliases } from './yaml-edits.js';

export const TRANSITIONAL = 'transitional';

export interface Shard extends YamlFile<{ files: string[]; rows: AllowlistRow[] }> {
  /** From the guarded folder. */
  file: string;
  text: string;
}

export function readShards(root: string): Promise<Shard[]> {
  const folder = join(root, ALLOWLIST.fileName);
  const names = (isFolder(folder) ? readFolder(folder) : [])
    .map(({ name }) => name)
    .filter((name) => /\.ya?ml$/.test(name));
  return Promise.all(
    names.sort(compareText).map(async (name) => {
      const text = readTextFile(join(folder, name)) ?? '';
      return {
        file: `${ALLOWLIST.fileName}/${name}`,
        text,
        ...(await parseYamlText(ALLOWLIST, text, displayPath(join(folder, name)))),
      };
    }),
  );
}

/** Gives each file, the heaviest first, to the lightest shard. */
function spread(sites: readonly CensusSite[], amount: number): CensusSite[][] {
  const shards = Array.from({ length: amount }, (): CensusSite[] => []);
  const byFile = [...groupBy(sites, ({ file }) => file).values()];
  for (const own of byFile.sort((left, right) => right.length - left.length)) {
    shards
      .reduce((lightest, shard) => (shard.length < lightest.length ? shard : lightest))
      .push(...own);
  }
  return shards;
}

/** Adopts every site as debt. It gives a line for each shard. */
export async function initAllowlist(
  root: string,
  sites: readonly CensusSite[],
  amount: number,
): Promise<string[]> {
  if ((await readShards(root)).length > 0) {
    throw new InputError(
      `${displayPath(join(root, ALLOWLIST.fileName))} is there already, and an allowlist only shrinks. Use --prune, or delete it to start again.`,
    );
  }
  return spread(sites, amount).map((own, index) => {
    const rows = [...groupBy(own, rowKey)]
      .sort(([left], [right]) => compareText(left, right))
      .map(([, group]): AllowlistRow => {
        const { file, qualname, kind, fix } = group[0]!;
        return {
          file,
          qualname,
          kind,
          count: group.length,
          class: TRANSITIONAL,
          reason: `Adopted. ${fix}`,
        };
      });
    const file = `${ALLOWLIST.fileName}/shard-${String(index + 1).padStart(String(amount).length, '0')}.yaml`;
    writeSafely(
      join(root, file),
      stringify({ files: [...new Set(rows.map((row) => row.file))], rows }, { lineWidth: 0 }),
    );
    return `wrote ${file} with ${count(own.length, 'site')}`;
  });
}

/** Lowers counts and drops rows that have no site. It never adds, and it keeps comments. */
export async function pruneAllowlist(
  root: string,
  sites: readonly CensusSite[],
): Promise<string[]> {
  const actual = groupBy(sites, rowKey);
  const sitesOf = (row: AllowlistRow): number => actual.get(rowKey(row))?.length ?? 0;
  return (await readShards(root)).flatMap(({ file, text, document, value: { files, rows } }) => {
    const stale = rows.filter((row) => sitesOf(row) < row.count);
    if (stale.length === 0) return [];
    resolveAliases(document);
    for (const row of stale) document.setIn(['rows', rows.indexOf(row), 'count'], sitesOf(row));
    keepItems(document.get('rows'), (index) => sitesOf(rows[index]!) > 0);
    keepItems(document.get('files'), (index) =>
      rows.some((row) => row.file === files[index] && sitesOf(row) > 0),
    );
    const pruned = document.toString({ lineWidth: 0 });
    writeSafely(
      join(root, file),
      text.includes('\r\n') ? pruned.replace(/\r?\n/g, '\r\n') : pruned,
    );
    return [`pruned ${count(stale.length, 'row')} of ${file}`];
  });
}
