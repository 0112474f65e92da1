import { count, didYouMean, groupBy } from '../model/index.js';
import { TRANSITIONAL, type Shard } from './allowlist.js';
import type { CensusResult } from './census.js';
import { rowKey, RULES_FILE, type AllowlistRow, type GlobalStateRule } from './formats/index.js';
import type { Violation } from './violation.js';

const rule = 'global-state';

interface Placed {
  row: AllowlistRow;
  shard: Shard;
  index: number;
}

const inRules = (kind: string, message: string): Violation => ({
  rule,
  kind,
  file: RULES_FILE,
  line: 1,
  message,
});

function atRow({ row, shard, index }: Placed, kind: string, problem: string): Violation {
  const message = `the row for ${row.kind} in ${row.qualname} of ${row.file} ${problem}`;
  return { rule, kind, file: shard.file, line: shard.lineOf(['rows', index]), message };
}

/** Whether the census can be trusted. If not, no allowlist may be made or pruned from it. */
export function checkScan(
  { minFiles }: GlobalStateRule,
  { files, problems }: CensusResult,
): Violation[] {
  const tooFew =
    files.length < minFiles
      ? [
          `only ${count(files.length, 'file was', 'files were')} scanned, and minFiles is ${minFiles}`,
        ]
      : [];
  return [
    ...problems.map(({ file, line, message }) => ({
      rule,
      kind: 'unparsed',
      file,
      line,
      message: `does not parse: ${message}`,
    })),
    ...tooFew.map((message) => inRules('too-few-files', message)),
  ];
}

function checkPlaces(placed: readonly Placed[], shards: readonly Shard[]): Violation[] {
  const first = new Map(placed.toReversed().map((one) => [rowKey(one.row), one]));
  const owners = groupBy(
    shards.flatMap((shard) => [...new Set(shard.value.files)].map((file) => ({ file, shard }))),
    ({ file }) => file,
  );
  return placed.flatMap((one) => {
    const twin = first.get(rowKey(one.row))!;
    if (twin !== one) return [atRow(one, 'duplicate-row', `is in ${twin.shard.file} too`)];
    const homes = owners.get(one.row.file)?.map(({ shard }) => shard.file) ?? [];
    if (homes.length === 1 && homes[0] === one.shard.file) return [];
    return [
      atRow(
        one,
        'wrong-shard',
        `is in the wrong shard: its file is under "files" of ${homes.join(' and ') || 'none'}`,
      ),
    ];
  });
}

function checkClasses(
  { classes, totalCap, sealed }: GlobalStateRule,
  placed: readonly Placed[],
): Violation[] {
  const known = [TRANSITIONAL, ...Object.keys(classes)];
  const over = (what: string, cap: number | undefined, rows: readonly Placed[]): Violation[] => {
    const sites = rows.reduce((sum, { row }) => sum + row.count, 0);
    return cap !== undefined && sites > cap
      ? [inRules('over-cap', `${what} holds ${count(sites, 'site')}, and its cap is ${cap}`)]
      : [];
  };
  return [
    ...placed
      .filter(({ row }) => !known.includes(row.class))
      .map((one) =>
        atRow(
          one,
          'unknown-class',
          `has the class "${one.row.class}", which "classes" gives no cap.${didYouMean(one.row.class, known)}`,
        ),
      ),
    ...placed
      .filter(({ row }) => sealed && row.class === TRANSITIONAL)
      .map((one) => atRow(one, 'sealed', 'is transitional, and the allowlist is sealed')),
    ...Object.entries(classes).flatMap(([name, cap]) =>
      over(
        `the class "${name}"`,
        cap,
        placed.filter(({ row }) => row.class === name),
      ),
    ),
    ...over('the allowlist', totalCap, placed),
  ];
}

export function checkGlobalState(
  settings: GlobalStateRule,
  census: CensusResult,
  shards: readonly Shard[],
): Violation[] {
  const placed = shards.flatMap((shard) =>
    shard.value.rows.map((row, index) => ({ row, shard, index })),
  );
  const allowed = new Map(placed.map(({ row }) => [rowKey(row), row.count]));
  const actual = groupBy(census.sites, rowKey);
  const unparsed = new Set(census.problems.map(({ file }) => file));
  const added = [...actual].flatMap(([key, sites]) => {
    const most = allowed.get(key) ?? 0;
    const tally = most > 0 ? ` (${sites.length} here, and ${most} allowed)` : '';
    return (sites.length > most ? sites : []).map(
      ({ file, line, qualname, kind, fix }): Violation => ({
        rule,
        kind: 'write',
        file,
        line,
        container: qualname,
        message: `writes ${kind}${tally}. ${fix}`,
      }),
    );
  });
  const stale = placed.flatMap((one) => {
    const sites = actual.get(rowKey(one.row))?.length ?? 0;
    const isStale = sites < one.row.count && !unparsed.has(one.row.file);
    return isStale
      ? [
          atRow(
            one,
            'stale-row',
            `is stale: it allows ${one.row.count}, and there are ${sites}. Run guard with --prune`,
          ),
        ]
      : [];
  });
  return [
    ...checkScan(settings, census),
    ...added,
    ...stale,
    ...checkPlaces(placed, shards),
    ...checkClasses(settings, placed),
  ];
}
