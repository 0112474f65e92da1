import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { parse } from 'yaml';
import { makeRepository, PYTHON } from '../support/commands.js';
import { codeBlocks } from '../support/docs.js';
import { exists, makeFolder, remove, under, writeFiles } from '../support/folders.js';
import { manifest, npm, tarball } from '../support/nx.js';
import { findPython, NEWEST } from '../support/pythons.js';

test('the documented workflows pass actionlint', async () => {
  const workflows = codeBlocks('docs/ci.md', 'yaml');
  expect(workflows.length).toBeGreaterThanOrEqual(2);
  for (const input of workflows) await execa('actionlint', ['-'], { input });
  await expect(
    execa('actionlint', ['-'], { input: workflows[0].replace('runs-on', 'run-on') }),
  ).rejects.toThrow();
});

test('the one job that is given the write token names the environment that holds it', () => {
  const writers = codeBlocks('docs/ci.md', 'yaml')
    .flatMap((text) => Object.values(parse(text).jobs))
    .filter((job) => JSON.stringify(job).includes('ORACLE_CACHE_WRITE_TOKEN'));
  expect(writers).toMatchObject([
    { environment: 'oracle-cache', if: "github.event_name == 'push'" },
  ]);
});

test('the Turborepo recipe is cached until a source or the interpreter changes', async () => {
  const [scripts, turbo] = codeBlocks('docs/turborepo.md', 'json').map((text) => JSON.parse(text));
  const [command] = codeBlocks('docs/turborepo.md', 'sh');
  const dependencies = {
    typescript: '',
    turbo: '',
    'nx-fixture-oracle': `file:${await tarball()}`,
  };
  const root = makeFolder({
    'package.json': { ...manifest(dependencies), ...scripts, packageManager: 'npm@11.0.0' },
    'turbo.json': turbo,
    '.gitignore': 'node_modules\n.turbo\n.oracle\nbuild\n',
    ...under('fixtures/app', { 'oracle.config.json': {}, 'a.py': '', 'expected.json': [] }),
  });
  await npm(root, 'install');
  await makeRepository(root);
  const outcome = async (python = PYTHON) => {
    const env = {
      PYTHON_FIXTURE_ORACLE_INTERPRETER: python,
      PATH: `${join(root, 'node_modules/.bin')}:${process.env.PATH}`,
      TURBO_TELEMETRY_DISABLED: '1',
      TURBO_NO_UPDATE_NOTIFIER: '1',
    };
    const { stdout } = await execa('sh', ['-c', command], { cwd: root, env });
    return /cache (hit|miss)/.exec(stdout)?.[1];
  };
  expect(await outcome()).toBe('miss');
  remove(root, '.oracle');
  expect(await outcome()).toBe('hit');
  expect(exists(root, '.oracle/app/oracle/graph.json')).toBe(true);
  expect(await outcome(await findPython(NEWEST))).toBe('miss');
  writeFiles(root, { 'fixtures/app/build/ignored.py': '' });
  expect(await outcome()).toBe('miss');
});
