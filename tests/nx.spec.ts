import { beforeAll, expect, test } from '@jest/globals';
import { escapeGlob as theirs } from '@nx/devkit';
import { execa } from 'execa';
import { fingerprintCommand } from '../tools/nx-plugin/fingerprint/group.js';
import { escapeGlob } from '../tools/nx-plugin/inputs.js';
import { git } from './support/commands.js';
import { edge, list, read, readJson, remove, under } from './support/folders.js';
import { Workspace } from './support/nx.js';

const APP = {
  'oracle.config.json': {},
  'a.py': 'import b\n',
  'b.py': '',
  'expected.json': [edge('a.py', 'b.py')],
};
let workspace: Workspace;

beforeAll(async () => {
  workspace = await Workspace.create({
    ...under('fixtures/python/one', APP),
    ...under('fixtures/two', APP),
  });
});

test('a fixture is a project with tags and described targets', async () => {
  const { tags, targets } = JSON.parse(
    (await workspace.succeed(['show', 'project', 'python-one', '--json'])).stdout,
  );
  expect(tags).toEqual(['oracle', 'oracle:python']);
  for (const name of ['oracle', 'oracle-check', 'oracle-update']) {
    expect(targets[name].metadata.description).toMatch(/\w/);
    expect(targets[name].outputs).toEqual([`{workspaceRoot}/.oracle/python-one/${name}`]);
  }
  expect(JSON.stringify(targets)).not.toContain(workspace.root);
});

test('a second run comes from the cache, an edit reruns one fixture, and update accepts the drift', async () => {
  expect((await workspace.run('oracle')).ran).toEqual(['python-one:oracle', 'two:oracle']);
  remove(workspace.at('.oracle'));
  expect((await workspace.run('oracle')).cached).toEqual(['python-one:oracle', 'two:oracle']);
  expect(readJson(workspace.at('.oracle/two/oracle/edges.json'))).toEqual(APP['expected.json']);

  workspace.write({ 'fixtures/two/b.py': 'import a\n' });
  const drifted = await workspace.run('oracle-check');
  expect(drifted).toMatchObject({ exitCode: 1, cached: ['python-one:oracle'] });
  expect(drifted.output).toMatch(
    /\+ b\.py → a\.py.*\nTo accept this, run: nx run two:oracle-update/,
  );
  await workspace.succeed(['run', 'two:oracle-update', '--batch=false']);
  expect(readJson(workspace.at('fixtures/two/expected.json'))).toHaveLength(2);
});

test('a fixture with a bad config fails alone', async () => {
  workspace.write({
    'fixtures/two/oracle.config.json': '{"packageRoot": []}',
    'fixtures/python/one/c.py': '',
  });
  const { exitCode, output } = await workspace.run('oracle');
  expect(exitCode).toBe(1);
  expect(output).toMatch(/Did you mean "packageRoots"/);
  expect(list(workspace.at('.oracle/two/oracle'))).toEqual([]);
  expect(read(workspace.at('.oracle/python-one/oracle/graph.json'))).toContain('c.py');
  await git(workspace.root, 'checkout', '-q', '.');
});

test('an overrides file that was emptied warns, also after a cached check', async () => {
  const check = async (text: string) => {
    workspace.write({ 'fixtures/python/one/oracle.overrides.json': text });
    return (await workspace.succeed(['run', 'python-one:oracle-check'])).stdout;
  };
  expect(await check('{}')).not.toMatch(/is empty/);
  expect(await check('')).toMatch(/oracle-check[^]*warning: oracle\.overrides\.json is empty/);
});

test('escapeGlob agrees with Nx', () => {
  const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => index + 32));
  expect(escapeGlob(ascii)).toBe(theirs(ascii));
});

test('the fingerprint is quoted for each shell, and one that fails never repeats an answer', async () => {
  const [posix, windows] = [false, true].map((isWindows) =>
    fingerprintCommand({ path: 'my $tools' }, 'id', isWindows),
  );
  expect(posix).toMatch(/ node 'my \$tools\/dist\/probe\.js' id /);
  expect(windows).toMatch(/^node "my \$tools\/dist\/probe\.js" id 2>nul \|\| echo .*%random%/);
  const answer = async () => (await execa('sh', ['-c', posix])).stdout;
  expect(await answer()).not.toBe(await answer());
});
