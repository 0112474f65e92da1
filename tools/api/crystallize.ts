import { openForScenarios, replayFixture, type Replay } from '../../libs/crystallize/index.js';
import { locateFolder } from '../../libs/fixture/index.js';
import { thisCaller, withOracle } from '../../libs/oracle/index.js';

export { assessStability, capture, generateTestModule } from '../../libs/crystallize/index.js';
export type {
  EvidencePack,
  Replay,
  ScenarioSettings,
  Stability,
  TestModuleInput,
} from '../../libs/crystallize/index.js';
export type { Trajectory } from '../../libs/fixture/index.js';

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
  const subject = openForScenarios(locateFolder(fixtureRoot), {
    cwd,
    environment: { ...environment, ...env },
  });
  return withOracle({ python: interpreter }, (oracle) => replayFixture(oracle, subject, scenario));
}
