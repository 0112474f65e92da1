import { openForScenarios, watchCalls } from '../../../libs/crystallize/index.js';
import type { Scenario } from '../../../libs/crystallize/formats/index.js';
import type { Definition, NameIndex, Use } from '../../../libs/model/index.js';
import { locateFolder, type Oracle } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';

export interface Watched {
  index: NameIndex;
  failure?: string;
  calls: { file: string; use: Use; reached: Definition[] }[];
}

/** One run that watches every call, also those that the compiler has an answer for. */
export async function watchAll(oracle: Oracle, root: string, scenario: Scenario): Promise<Watched> {
  const subject = await openForScenarios(locateFolder(root), thisCaller());
  const index = (await oracle.derive(subject, { references: true })).references!;
  const stage = { oracle, subject, scenario: { ...scenario, name: 'bench' } };
  const { failure, reached } = (await watchCalls(stage, index, () => true, 1))[0]!;
  const calls = index.files.flatMap(({ file, uses }) =>
    uses
      .filter((use) => reached.has(use))
      .map((use) => ({ file, use, reached: reached.get(use)! })),
  );
  return { index, failure, calls };
}

export const EXITS_WELL = {
  file: 'bench_claims.py',
  text: 'def claim_it_exits_well(snapshot):\n    assert snapshot.exit_code == 0\n',
};
