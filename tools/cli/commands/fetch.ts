import { fetchFixture, selectFixtures } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { runEach, selectionOf } from '../each-fixture.js';
import type { SelectOptions } from '../options.js';

export async function fetch(
  dirs: string[],
  options: SelectOptions & { force?: boolean },
): Promise<void> {
  const locations = await selectFixtures(selectionOf(dirs, options));
  return runEach(locations, options, async (_, location) => {
    const { status, line } = await fetchFixture(location, thisCaller(), options.force);
    const isWorthSaying = status !== 'not-pinned' || locations.length === 1;
    return { lines: isWorthSaying ? [`${location.name}: ${line}`] : [], data: { status } };
  });
}
