import { writeOutputs } from '../files/index.js';
import { InputError, serializeJson } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import { drive, inScratchCopy, NO_PATH, toPack } from './driver.js';
import { observedVersion, readScenarios, refuseWithoutClaims } from './scenarios.js';
import { assessStability, DEFAULT_MIN_RUNS, type Stability } from './stability.js';

export const packsTarget = (scenario: string): string => `oracle-observe/${scenario}`;

export interface Observation extends Stability {
  scenario: string;
  /** What went wrong, for each run whose claims did not hold. */
  failures: string[];
}

/** Runs each scenario's entry under the tracer, and keeps a pack of each run. */
export async function observe(
  oracle: Oracle,
  subject: Subject,
  options: { scenario?: string; runs?: number },
): Promise<Observation[]> {
  const scenarios = readScenarios(subject, options.scenario).filter(({ entry }) => entry);
  if (scenarios.length === 0)
    throw new InputError(
      'No such scenario has an "entry" to run. For a test suite, add --calls. For packs, use: crystallize --packs',
    );
  const observations: Observation[] = [];
  for (const scenario of scenarios) {
    const { name, minRuns = DEFAULT_MIN_RUNS } = scenario;
    writeOutputs(subject, packsTarget(name), {});
    await refuseWithoutClaims(oracle, subject, scenario);
    const version = observedVersion(subject, scenario);
    const reports = await inScratchCopy(subject, async (scratch) => {
      const all = [];
      for (let run = 1; run <= (options.runs ?? minRuns); run += 1)
        all.push(await drive({ oracle, subject, scenario }, scratch, 'judge', NO_PATH, run));
      return all;
    });
    const packs = reports.map((report) => toPack(report, version));
    const files = packs.map((pack, index): [string, string] => [
      `run-${index + 1}.json`,
      serializeJson(pack),
    ]);
    writeOutputs(subject, packsTarget(name), Object.fromEntries(files));
    const failures = reports.flatMap(({ failure }, index) =>
      failure ? `run ${index + 1}: ${failure}` : [],
    );
    observations.push({ scenario: name, ...assessStability(packs, { minRuns }), failures });
  }
  return observations;
}
