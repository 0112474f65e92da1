// Holds a gate to its rows, and the rows to their shards, classes and caps.
import { count, didYouMean, groupBy } from '../model/index.js';
import { ruleOf, STATE_RULE, TRANSITIONAL, type Gate } from './debt.js';
import { rowKey, RULES_FILE } from './formats/index.js';
import { rowsIn, type Placed, type Shard } from './shards.js';
import type { Violation } from './violation.js';

function atRow({ row, shard, line }: Placed, kind: string, problem: string): Violation {
  const subject =
    'target' in row
      ? `${row.file} → ${row.target}`
      : `${row.kind} in ${row.qualname} of ${row.file}`;
  const message = `the row for ${subject} ${problem}`;
  return { rule: ruleOf(row), kind, file: shard.file, line, message };
}

function checkStale(gate: Gate, placed: readonly Placed[]): Violation[] {
  return placed.flatMap((one) => {
    const { row } = one;
    const sites = gate.debts.get(rowKey(row))?.count ?? 0;
    const problem = `is stale: it allows ${row.count}, and there are ${sites}. Run guard with --prune`;
    return sites < row.count && gate.knows(row.file) ? [atRow(one, 'stale-row', problem)] : [];
  });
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

function checkClasses({ section, caps }: Gate, placed: readonly Placed[]): Violation[] {
  const { classes, totalCap, sealed } = caps;
  const rule = section === 'rows' ? STATE_RULE : 'allowed-imports';
  const known = [TRANSITIONAL, ...Object.keys(classes)];
  const over = (what: string, cap: number | undefined, rows: readonly Placed[]): Violation[] => {
    const sites = rows.reduce((sum, { row }) => sum + row.count, 0);
    if (cap === undefined || sites <= cap) return [];
    const message = `${what} holds ${count(sites, 'site')}, and its cap is ${cap}`;
    return [{ rule, kind: 'over-cap', file: RULES_FILE, line: 1, message }];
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

export function checkGate(gate: Gate, shards: readonly Shard[]): Violation[] {
  const placed = rowsIn(shards, gate.section);
  return [
    ...gate.violations(new Map(placed.map(({ row }) => [rowKey(row), row.count]))),
    ...checkStale(gate, placed),
    ...checkPlaces(placed, shards),
    ...checkClasses(gate, placed),
  ];
}
