import { beforeAll, expect, test } from '@jest/globals';
import { execaSync } from 'execa';
import { readCases, runCases } from './support/cases.js';
import { PYTHON } from './support/commands.js';

const cases = readCases('python');
const minor = Number(execaSync(PYTHON, ['-c', 'import sys; print(sys.version_info[1])']).stdout);
let run: Awaited<ReturnType<typeof runCases>>;

beforeAll(async () => {
  run = await runCases(cases);
});

test.each(cases.filter((one) => one.oldestMinor <= minor))('$name: $about', (one) => {
  expect(run.answerOf(one)).toEqual(one.answer);
});

test('syntax that is newer than the interpreter fails, and names its version', async () => {
  const future = { ...cases[0], name: 'future', files: { 'a.py': 'eager import b\n' } };
  const { errorOf } = await runCases([future]);
  const newer = cases.filter((one) => one.oldestMinor > minor).map(({ name }) => run.errorOf(name));
  for (const error of [errorOf('future'), ...newer]) {
    expect(error).toMatch(new RegExp(`does not parse with .*3\\.${minor}\\.`));
  }
});
