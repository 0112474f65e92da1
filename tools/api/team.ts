import { locateFolder } from '../../libs/fixture/index.js';
import { describeSuite, openSuite, runSuite } from '../../libs/golden/index.js';
import { InputError, OracleError } from '../../libs/graph/index.js';
import { thisCaller } from '../../libs/oracle/index.js';

export { mergeOracleFiles, mergeOracleTexts } from '../../libs/merge/index.js';

type Test = (name: string, run: () => Promise<void>, timeoutMs?: number) => void;

const TEST_TIMEOUT_MS = 10 * 60 * 1000;

/** Makes each case of a suite a test. Call it in a Jest file, or pass another runner's `test`. */
export function testGoldenSuite(folder: string, test = (globalThis as { test?: Test }).test): void {
  if (!test)
    throw new InputError('There is no global "test". Pass your runner\'s as the second argument.');
  const suite = openSuite(locateFolder(folder), thisCaller());
  const verify = async (names: string[]): Promise<void> => {
    const { passed, cases } = await runSuite(suite, 'verify', names);
    if (!passed) throw new OracleError(describeSuite(cases, 'verify').join('\n'));
  };
  // The suite's own time-out is the one that counts.
  for (const name of suite.cases) test(name, () => verify([name]), TEST_TIMEOUT_MS);
  if (suite.cases.length === 0) test('the suite has a case', () => verify([]));
}
