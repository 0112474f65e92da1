import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { readCases, runCases } from '../support/cases.js';
import { cli, cliJson } from '../support/commands.js';
import { exists, makeFolder, writeFiles } from '../support/folders.js';
import { findPython, makeVenv, NEWEST, OLDEST } from '../support/pythons.js';

test('the cases give their answers, in the same bytes, on the oldest and the newest Python', async () => {
  const cases = readCases('python');
  const oldest = await runCases(cases, ['--python', await findPython(OLDEST)]);
  const newest = await runCases(cases, ['--python', await findPython(NEWEST)]);
  // The words of a syntax error are the interpreter's own.
  const steady = (text: string) => text.replace(/("kind": "unparsed"[^}]*"message": ).*/g, '$1');
  for (const one of cases) {
    expect([one.name, newest.answerOf(one)]).toEqual([one.name, one.answer]);
    if (one.oldestMinor > 9) continue;
    expect([one.name, oldest.answerOf(one)]).toEqual([one.name, one.answer]);
    if (one.answer.edges)
      expect(steady(oldest.textOf(one.name))).toBe(steady(newest.textOf(one.name)));
  }
});

test("one version's parse is never served to another", async () => {
  const root = makeFolder({ 'a.py': 'lazy import b\n', 'b.py': '' });
  expect((await cli(root, ['graph', '.', '--python', await findPython(NEWEST)])).exitCode).toBe(0);
  expect((await cli(root, ['graph', '.', '--python', await findPython(OLDEST)])).stderr).toMatch(
    /CPython 3\.9\..*\n.*a\.py:1/,
  );
});

test("a real virtual environment's .pth files do not run", async () => {
  const root = makeFolder({ 'a.py': '' });
  await makeVenv(await findPython(OLDEST), join(root, '.venv'));
  const marker = join(root, 'ran');
  writeFiles(root, {
    [`.venv/lib/python${OLDEST}/site-packages/x.pth`]: `import os; os.mkdir(${JSON.stringify(marker)})\n`,
  });
  expect(
    (await cli(root, ['graph', '.'], { PYTHON_FIXTURE_ORACLE_INTERPRETER: undefined })).exitCode,
  ).toBe(0);
  expect(exists(marker)).toBe(false);
  await execa(join(root, '.venv/bin/python'), ['-I', '-c', '']);
  expect(exists(marker)).toBe(true);
});

test("real Poetry names a project's environment", async () => {
  const root = makeFolder({
    'a.py': '',
    'pyproject.toml': '[tool.poetry]\npackage-mode = false\n',
  });
  const env = {
    POETRY_VIRTUALENVS_PATH: makeFolder(),
    PYTHON_FIXTURE_ORACLE_INTERPRETER: undefined,
  };
  await execa('poetry', ['env', 'use', await findPython(NEWEST)], {
    cwd: root,
    env: { ...env, VIRTUALENV_NO_SEED: '1' },
  });
  const [{ compiler }] = (await cliJson(root, ['doctor'], env)).results;
  expect(compiler).toMatchObject({
    version: expect.stringContaining(NEWEST),
    reason: expect.stringContaining('poetry'),
  });
});
