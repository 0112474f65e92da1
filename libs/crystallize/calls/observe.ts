import type { Definition, NameIndex, Use } from '../../model/index.js';
import { keyedSites, keyedTargets, type Oracle, type Subject } from '../../oracle/index.js';
import type { Stage } from '../driver.js';
import { groupCallRows, type CallRows } from '../formats/index.js';
import type { Observation } from '../observe.js';
import { refuseWithoutClaims } from '../scenarios.js';
import { DEFAULT_MIN_RUNS } from '../stability.js';
import { assessCalls, storeRuns, type CallCounts } from './runs.js';
import { callsVersion, chooseCallScenarios } from './scenarios.js';
import { watchCalls, type CallRun } from './watch.js';

/** Each run's calls, under the keys that find them again. */
async function toRows(
  { oracle, subject }: Stage,
  { files }: NameIndex,
  runs: readonly CallRun[],
): Promise<CallRows[]> {
  const sites = new Map<Use, { file: string; site: string }>();
  const keys = new Map<Definition, string>();
  for (const names of files) {
    for (const [key, target] of keyedTargets(names)) keys.set(target, key);
    if (!names.uses.some((use) => runs.some(({ reached }) => reached.has(use)))) continue;
    for (const [site, use] of await keyedSites(oracle, subject, names))
      sites.set(use, { file: names.file, site });
  }
  return runs.map(({ reached }) =>
    groupCallRows(
      [...reached]
        .map(([use, all]) => ({
          ...sites.get(use)!,
          targets: all.flatMap((one) => keys.get(one) ?? []),
        }))
        .filter(({ targets }) => targets.length > 0),
    ),
  );
}

/** Runs each scenario, and keeps what the calls that the compiler leaves unknown reached. */
export async function observeCalls(
  oracle: Oracle,
  subject: Subject,
  options: { scenario?: string; runs?: number },
): Promise<(Observation & { calls: CallCounts })[]> {
  const observations = [];
  let index: NameIndex | undefined;
  for (const scenario of chooseCallScenarios(subject, options.scenario)) {
    const { name, minRuns = DEFAULT_MIN_RUNS } = scenario;
    const stage = { oracle, subject, scenario };
    storeRuns(subject, name, []);
    if (scenario.entry) await refuseWithoutClaims(oracle, subject, scenario);
    const version = callsVersion(subject, scenario);
    index ??= (await oracle.derive(subject, { references: true })).references!;
    const isUnknown = ({ answer }: Use): boolean => 'reason' in answer;
    const runs = await watchCalls(stage, index, isUnknown, options.runs ?? minRuns);
    const { failure } = runs.at(-1)!;
    const rows = failure ? [] : await toRows(stage, index, runs);
    const stored = rows.map((files) => ({ version, files }));
    storeRuns(subject, name, stored);
    observations.push({
      scenario: name,
      ...assessCalls(stored, minRuns).stability,
      ...(failure && { reason: 'a run failed, so no calls are kept' }),
      failures: failure ? [`run ${runs.length}: ${failure}`] : [],
    });
  }
  return observations;
}
