// What `observe --calls` keeps of each run, and what the runs agree on.
import { join } from 'node:path';
import * as z from 'zod';
import {
  isFolder,
  outputFolder,
  readFolder,
  readOutput,
  writeOutputs,
  type FixtureLocation,
} from '../../files/index.js';
import { count, groupBy } from '../../model/index.js';
import {
  callRowKey,
  callRowsSchema,
  listCallRows,
  toRowText,
  type CallRow,
} from '../formats/index.js';
import { DEFAULT_MIN_RUNS, type Stability } from '../stability.js';

const runSchema = z.object({ version: z.string(), files: callRowsSchema });

export type StoredRun = z.output<typeof runSchema>;

export interface CallCounts {
  /** The sites that reached the same targets in every run. */
  agreed: number;
  /** Those that did not, which are left out. */
  differing: number;
}

export type CallStability = Stability & { calls: CallCounts };

const runsTarget = (scenario: string): string => `oracle-observe-calls/${scenario}`;

export function storeRuns(
  location: FixtureLocation,
  scenario: string,
  runs: readonly StoredRun[],
): void {
  const files = runs.map((run, index) => [`run-${index + 1}.json`, `${toRowText(run, '')}\n`]);
  writeOutputs(location, runsTarget(scenario), Object.fromEntries(files) as Record<string, string>);
}

export function readRuns(location: FixtureLocation, scenario: string): StoredRun[] {
  const folder = outputFolder(location, runsTarget(scenario));
  return (isFolder(folder) ? readFolder(folder) : [])
    .filter(({ name }) => /^run-\d+\.json$/.test(name))
    .map(({ name }) => readOutput(runSchema, join(folder, name)));
}

export function assessCalls(
  runs: readonly StoredRun[],
  minRuns = DEFAULT_MIN_RUNS,
): { stability: CallStability; rows: CallRow[] } {
  const sites = groupBy(
    runs.flatMap(({ files }) => listCallRows(files)),
    callRowKey,
  );
  const rows = [...sites.values()]
    .filter(
      (seen) =>
        seen.length === runs.length &&
        seen.every(({ targets }) => targets.join('\0') === seen[0]!.targets.join('\0')),
    )
    .map(([row]) => row!);
  const calls = { agreed: rows.length, differing: sites.size - rows.length };
  const leftOut = `, and ${count(calls.differing, 'site')} that differed ${calls.differing === 1 ? 'is' : 'are'} left out`;
  const stable = runs.length >= minRuns;
  const reason = stable
    ? `${count(runs.length, 'run')} agreed on ${count(calls.agreed, 'call site')}${calls.differing > 0 ? leftOut : ''}`
    : `too few runs: ${runs.length}, and at least ${minRuns} must agree`;
  const distinctPaths = new Set(runs.map(({ files }) => JSON.stringify(files))).size;
  const observations = runs.length;
  return {
    stability: { stable, observations, distinctPaths, reason, trajectories: [], calls },
    rows,
  };
}
