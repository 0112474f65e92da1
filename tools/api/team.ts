import { describeSuite, openSuite, runSuite } from '../../libs/golden/index.js';
import { OracleError, WHOLE } from '../../libs/model/index.js';
import { locateFolder } from '../../libs/oracle/index.js';
import { thisCaller } from '../../libs/process/index.js';
import { findTest, TEST_TIMEOUT_MS, type Test } from './test-runner.js';

export { mergeOracleFiles, mergeOracleTexts } from '../../libs/merge/index.js';

/** Makes each case of a suite a test. Call it in a Jest file, or pass another runner's `test`. */
export function testGoldenSuite(folder: string, runnersTest?: Test): void {
  const test = findTest(runnersTest);
  const suite = openSuite(locateFolder(folder), thisCaller());
  const verify = async (names: string[]): Promise<void> => {
    const { passed, cases } = await runSuite(suite, 'verify', names);
    if (!passed) throw new OracleError(describeSuite(cases, 'verify', WHOLE).join('\n'));
  };
  // The suite's own time-out is the one that counts.
  for (const name of suite.cases) test(name, () => verify([name]), TEST_TIMEOUT_MS);
  if (suite.cases.length === 0) test('the suite has a case', () => verify([]));
}
