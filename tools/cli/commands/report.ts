import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { isFolder, writeSafely } from '../../../libs/files/index.js';
import { count, InputError } from '../../../libs/model/index.js';
import { selectFixtures } from '../../../libs/oracle/index.js';
import { thisCaller, TOOLS_AT_ONCE } from '../../../libs/process/index.js';
import { collectFixture, renderReport } from '../../../libs/report/index.js';
import { selectionOf, useOracle } from '../each-fixture.js';
import type { SelectOptions } from '../options.js';
import { conclude, printWarning } from '../terminal.js';

export async function report(
  dirs: string[],
  options: SelectOptions & { out: string; stored?: boolean },
): Promise<void> {
  const { out, stored, python } = options;
  if (isFolder(out))
    throw new InputError(`--out: ${out} is a folder. Give a file, such as report.html.`);
  const locations = await selectFixtures(selectionOf(dirs, options));
  // The page's commands run in another folder.
  const interpreter = python && /[/\\]/.test(python) ? resolve(python) : python;
  const commandOptions = interpreter ? ['--python', interpreter] : [];
  const settings = { caller: thisCaller(), stored, commandOptions };
  const fixtures = await useOracle(options, (oracle) =>
    pLimit(TOOLS_AT_ONCE).map(locations, (location) => collectFixture(oracle, location, settings)),
  );
  writeSafely(resolve(out), renderReport(fixtures));
  for (const { name, state, note, warnings } of fixtures)
    for (const warning of state === 'failed' ? [note] : warnings)
      printWarning(`${name}: ${warning}`);
  const results = fixtures.map(({ name, state }) => ({ fixture: name, status: state }));
  conclude(options, { out, results }, [`Wrote ${out}, with ${count(fixtures.length, 'fixture')}.`]);
}
