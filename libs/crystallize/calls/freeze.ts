import type { FixtureLocation } from '../../files/index.js';
import type { Subject } from '../../oracle/index.js';
import { groupCallRows, type FrozenCalls } from '../formats/index.js';
import type { NamedScenario } from '../scenarios.js';
import { assessCalls, readRuns, type CallStability } from './runs.js';
import { callScenarios, callsVersion } from './scenarios.js';

export interface ObservedCalls {
  scenario: NamedScenario;
  stability: CallStability;
  frozen: FrozenCalls;
  isCurrent(subject: Subject): boolean;
}

/** The scenarios that `observe --calls` has left runs of. */
export function observedCalls(
  location: FixtureLocation,
  options: { scenario?: string; minRuns?: number },
): ObservedCalls[] {
  return callScenarios(location)
    .filter(({ name }) => name === (options.scenario ?? name))
    .flatMap((scenario) => {
      const runs = readRuns(location, scenario.name);
      if (runs.length === 0) return [];
      const { stability, rows } = assessCalls(runs, options.minRuns ?? scenario.minRuns);
      const observed = scenario.version ?? `sources ${runs[0]!.version}`;
      const isCurrent = (subject: Subject): boolean => {
        const now = callsVersion(subject, scenario);
        return runs.every(({ version }) => version === now);
      };
      const frozen = { runs: runs.length, observed, files: groupCallRows(rows) };
      return [{ scenario, stability, frozen, isCurrent }];
    });
}
