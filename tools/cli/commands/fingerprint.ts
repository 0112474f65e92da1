import { fingerprintOf, inputsOf, selectFixtures, thisCaller } from '../../../libs/oracle/index.js';
import { describePackage } from '../../../libs/runner/index.js';
import { selectionOf, useOracle } from '../each-fixture.js';
import type { SelectOptions } from '../options.js';
import { printJson, printLines } from '../terminal.js';

/** For a task runner that can hash a variable, and cannot run a probe as Nx does. */
export async function fingerprint(dirs: string[], options: SelectOptions): Promise<void> {
  const caller = thisCaller();
  const locations = selectFixtures(selectionOf(dirs, options));
  const toolchains = await useOracle(options, (oracle) =>
    Promise.all(
      locations.map((location) =>
        fingerprintOf(oracle, location, caller, async (subject) => [
          (await inputsOf(subject)).facts,
        ]),
      ),
    ),
  );
  const fixtures = Object.fromEntries(
    locations.map(({ name }, index) => [name, toolchains[index]]),
  );
  if (options.json) return printJson({ package: describePackage(), fixtures });
  printLines([describePackage(), ...Object.entries(fixtures).map((entry) => entry.join(': '))]);
}
