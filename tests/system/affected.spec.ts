import { beforeAll, expect, test } from '@jest/globals';
import { commitAll, PYTHON } from '../support/commands.js';
import { makeFolder, readJson, remove, under, type Files } from '../support/folders.js';
import { npm, pack, Workspace } from '../support/nx.js';

const APP = { 'oracle.config.json': {}, 'a.py': '', 'expected.json': [] };
let workspace: Workspace;

beforeAll(async () => {
  workspace = await Workspace.create({
    ...under('fixtures/one', {
      ...APP,
      'gone.py': '',
      'inner/project.json': { name: 'inner' },
      'inner/x.py': '',
    }),
    ...under('fixtures/two [x]', APP),
    ...under('fixtures/ts', {
      'oracle.config.json': {},
      'a.ts': '',
      'expected.json': [],
      'tsconfig.json': { extends: '../../base.json' },
    }),
    'base.json': {},
    ...under('fixtures/named', { ...APP, 'oracle.config.json': { interpreter: PYTHON } }),
  });
});

const write = (files: Files) => () => workspace.write(files);

function upgradePlugin() {
  const lock = readJson(workspace.at('package-lock.json'));
  lock.packages['node_modules/nx-fixture-oracle'].version = '99.0.0';
  lock.packages['node_modules/nx-fixture-oracle'].integrity = 'sha512-other';
  workspace.write({ 'package-lock.json': JSON.stringify(lock, null, 2) });
}

test.each<[string, string[], () => unknown]>([
  ['a source', ['two [x]'], write({ 'fixtures/two [x]/a.py': '# edited' })],
  ['a deleted source', ['one'], () => remove(workspace.at('fixtures/one/gone.py'))],
  ['a source in a nested project', ['one'], write({ 'fixtures/one/inner/x.py': '# edited' })],
  ['expected.json', ['named'], write({ 'fixtures/named/expected.json': '[]\n' })],
  ['new overrides', ['one'], write({ 'fixtures/one/oracle.overrides.json': {} })],
  ['a deleted config that is extended', ['ts'], () => remove(workspace.at('base.json'))],
  ['READMEs', [], write({ 'README.md': '', 'fixtures/one/README.md': '' })],
  ["the workspace's .python-version", ['one', 'two [x]'], write({ '.python-version': '3' })],
  ["a fixture's .python-version", ['one'], write({ 'fixtures/one/.python-version': '3' })],
  ['a .python-version that a nearer one hides', ['two [x]'], write({ '.python-version': '3\n' })],
  ['the defaults', ['named', 'one', 'ts', 'two [x]'], write({ 'oracle.defaults.json': {} })],
  [
    'an unrelated install',
    [],
    async () =>
      npm(
        workspace.root,
        'install',
        await pack(makeFolder({ 'package.json': { name: 'other', version: '1.0.0' } })),
      ),
  ],
  ['a new version of the plugin', ['named', 'one', 'ts', 'two [x]'], upgradePlugin],
])('a commit with %s affects %j', async (_, fixtures, change) => {
  await change();
  await commitAll(workspace.root);
  const { ran, cached, exitCode } = await workspace.run('oracle-check', {}, [
    'affected',
    '--base=HEAD~1',
    '--head=HEAD',
  ]);
  const checked = [...ran, ...cached].filter((task) => task.endsWith('-check')).sort();
  expect([exitCode, checked]).toEqual([0, fixtures.map((name) => `${name}:oracle-check`)]);
});
