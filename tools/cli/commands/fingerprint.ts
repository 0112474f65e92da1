import { describePackage } from '../../../libs/language/registry/index.js';
import { fingerprintOf, inputsOf, selectFixtures } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { selectionOf, useOracle } from '../each-fixture.js';
import type { SelectOptions } from '../options.js';
import { printJson, printLines } from '../terminal.js';

/** For a task runner that can hash a variable, and cannot run a command for it as Nx does. */
export async function fingerprint(dirs: string[], options: SelectOptions): Promise<void> {
  const caller = thisCaller();
  const locations = await selectFixtures(selectionOf(dirs, options));
  const toolchains = await useOracle(options, (oracle) =>
    Promise.all(
      locations.map((location) =>
        fingerprintOf(oracle, location, caller, async (subject) => [
          (await inputsOf(subject)).digest,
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
