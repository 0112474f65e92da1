import { openForScenarios, replayFixture, type Replay } from '../../libs/crystallize/index.js';
import { locateFolder, withOracle } from '../../libs/oracle/index.js';
import { thisCaller } from '../../libs/process/index.js';

export { assessStability, capture, generateTestModule } from '../../libs/crystallize/index.js';
export type { EvidencePack, Replay, Stability } from '../../libs/crystallize/index.js';
export type { ScenarioSettings, TestModuleInput, Trajectory } from '../../libs/language/index.js';

export interface ReplayOptions {
  fixtureRoot: string;
  /** Default: all. */
  scenario?: string;
  interpreter?: string;
  /** Added to the environment, such as the base URL and the token. */
  env?: Readonly<Record<string, string>>;
}

/** The replay driver: performs a folder's frozen paths and calls their claims. It runs their code. */
export async function replay({
  fixtureRoot,
  scenario,
  interpreter,
  env,
}: ReplayOptions): Promise<Replay[]> {
  const { cwd, environment } = thisCaller();
  const subject = await openForScenarios(locateFolder(fixtureRoot), {
    cwd,
    environment: { ...environment, ...env },
  });
  return withOracle(
    { toolchains: { [subject.language.name]: { toolchain: interpreter } } },
    (oracle) => replayFixture(oracle, subject, scenario),
  );
}
