import { appendFileSync, cpSync, renameSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { expectReruns, type Row } from '../support/cache-table.js';
import { PYTHON } from '../support/commands.js';
import {
  edge,
  makeFolder,
  read,
  readJson,
  remove,
  under,
  writeFiles,
  type Files,
} from '../support/folders.js';
import { npm, pack, tarball, Workspace } from '../support/nx.js';
import { makeVenv } from '../support/pythons.js';

const ONE = 'my [one] (é)';
const ROOTS = { [ONE]: `fixtures/${ONE}`, two: 'fixtures/two' };
const BOTH = Object.keys(ROOTS);
const APP = {
  'oracle.config.json': {},
  'a.py': 'import b, c, build.x, nested.x, linked\n',
  'b.py': '',
  'page.html': '',
};

const inOne = (workspace: Workspace, path: string) => workspace.at(`${ROOTS[ONE]}/${path}`);
const write = (files: Files) => (workspace: Workspace) => workspace.write(under(ROOTS[ONE], files));
const drop = (path: string) => (workspace: Workspace) => remove(inOne(workspace, path));
const manual = (relation: string) => ({
  'oracle.overrides.json': { manualEdges: [edge('a.py', 'page.html', relation)] },
});

async function installNewVersion({ root }: Workspace) {
  const folder = makeFolder();
  await execa('tar', ['xf', await tarball(), '--strip-components=1'], { cwd: folder });
  writeFiles(folder, {
    'package.json': { ...readJson(folder, 'package.json'), version: '99.0.0' },
  });
  await npm(root, 'install', '-D', await pack(folder));
}

const START = {
  ...under(ROOTS[ONE], { ...APP, 'nested/project.json': { name: 'nested' }, 'nested/keep.py': '' }),
  ...under(ROOTS.two, APP),
  '.gitignore': 'node_modules\n.nx\n.oracle\nbuild\nvenv\nlocal.*\n',
};

const TABLE: Row[] = [
  ['the first run', BOTH, () => {}],
  ['no change', [], () => {}],
  ['a source edited', [ONE], write({ 'b.py': 'import a\n' })],
  ['a source added', [ONE], write({ 'c.py': '' })],
  ['a source renamed', [ONE], (one) => renameSync(inOne(one, 'c.py'), inOne(one, 'd.py'))],
  ['a source deleted', [ONE], drop('b.py')],
  ['a stub added', [ONE], write({ 'c.pyi': '' })],
  ['a source that git ignores', [ONE], write({ 'build/x.py': '' })],
  ['a source in a nested project', [ONE], write({ 'nested/x.py': '' })],
  ['an ignored source in a nested project', [ONE], write({ 'nested/build/y.py': 'import a\n' })],
  ['a dangling link that takes a name', [ONE], (one) => symlinkSync('nowhere', inOne(one, 'c.py'))],
  ['its config', [ONE], write({ 'oracle.config.json': { exclude: ['d.py', 'linked.py'] } })],
  ['an excluded source added', [ONE], write({ 'linked.py': '' })],
  ['its overrides made', [ONE], write(manual('renders'))],
  ['its overrides edited', [ONE], write(manual('reads'))],
  ['a file that a manual edge names deleted', [ONE], drop('page.html')],
  [
    'its overrides removed',
    [ONE],
    (one) => [drop('oracle.overrides.json')(one), write({ 'd.py': '# new' })(one)],
  ],
  ['a folder that becomes a virtual environment', [ONE], write({ 'build/pyvenv.cfg': '' })],
  ['another fixture', ['two'], (one) => one.write({ 'fixtures/two/c.py': '' })],
  [
    'the shared defaults',
    BOTH,
    (one) => one.write({ 'oracle.defaults.json': { includeAncestors: true } }),
  ],
  ['READMEs that no override names', [], write({ 'README.md': '', 'nested/build/README.md': '' })],
  ['expected.json', [], write({ 'expected.json': [] })],
  ['a touched file', [], (one) => utimesSync(inOne(one, 'a.py'), 1e9, 1e9)],
  [
    '__pycache__ and other skipped folders',
    [],
    write({
      '__pycache__/a.py': '',
      '.tox/a.py': '',
      'nested/.x/y/a.py': '',
      'node_modules/a.py': '',
    }),
  ],
  ['a virtual environment of the same version', [], (one) => makeVenv(PYTHON, inOne(one, 'venv'))],
  ['a package installed in it', [], write({ 'venv/lib/site-packages/b.py': '' })],
  [
    'an unrelated npm install',
    [],
    async (one) =>
      npm(
        one.root,
        'install',
        await pack(makeFolder({ 'package.json': { name: 'other', version: '1.0.0' } })),
      ),
  ],
  ['a new version of the plugin', BOTH, installNewVersion],
];

describe('after a change to files', () => {
  let workspace: Workspace;
  beforeAll(async () => {
    workspace = await Workspace.create(START);
    // Plugins in Nx's own process start faster, and are hashed the same.
    workspace.env.NX_ISOLATE_PLUGINS = 'false';
  });

  test.each(TABLE)('%s reruns %j', async (_, reruns, make) => {
    await make(workspace);
    await expectReruns(workspace, ROOTS, reruns);
  });

  test('another checkout path reruns nothing', async () => {
    const moved = new Workspace(join(makeFolder(), 'else where'));
    Object.assign(moved.env, workspace.env);
    cpSync(workspace.root, moved.root, { recursive: true, verbatimSymlinks: true });
    for (const name of ['nx', 'typescript']) {
      remove(moved.at(`node_modules/${name}`));
      symlinkSync(workspace.at(`node_modules/${name}`), moved.at(`node_modules/${name}`));
    }
    remove(moved.at('.oracle'));
    await expectReruns(moved, ROOTS, []);
  });

  test('a hit leaves expected.json alone, and a check reruns when it changes', async () => {
    const check = ['run-many', '-p', 'two'];
    await workspace.succeed(['run', 'two:oracle-update']);
    expect(await workspace.run('oracle-check', {}, check)).toMatchObject({
      exitCode: 0,
      ran: ['two:oracle-check'],
    });
    expect((await workspace.run('oracle-check', {}, check)).ran).toEqual([]);
    workspace.write({ 'fixtures/two/expected.json': '[ ]' });
    expect(await workspace.run('oracle-check', {}, check)).toMatchObject({
      exitCode: 1,
      cached: ['two:oracle'],
    });
    expect(read(workspace.at('fixtures/two/expected.json'))).toBe('[ ]');
  });

  test('an edit of a helper reruns every fixture, where the plugin is local', async () => {
    cpSync(workspace.at('node_modules/nx-fixture-oracle'), workspace.at('tools/oracle'), {
      recursive: true,
    });
    workspace.write({
      'nx.json': {
        ...readJson(workspace.at('nx.json')),
        plugins: ['./tools/oracle/dist/plugin.js'],
      },
    });
    await npm(workspace.root, 'uninstall', 'nx-fixture-oracle');
    await workspace.succeed(['run-many', '-t', 'oracle']);
    appendFileSync(workspace.at('tools/oracle/python-helpers/oracle_helper/scan.py'), '# edited\n');
    await expectReruns(workspace, ROOTS, BOTH);
  });
});

describe('with the daemon, which keeps its project graph when only ignored files change', () => {
  let workspace: Workspace;
  beforeAll(async () => {
    const overrides = { manualEdges: [edge('a.py', '.data/local.ini', 'reads')] };
    const files = {
      'build/pyvenv.cfg': '',
      'build/x.py': '',
      '.data/local.ini': '',
      'oracle.overrides.json': overrides,
    };
    workspace = await Workspace.create({ ...START, ...under(ROOTS[ONE], files) });
    workspace.env.NX_DAEMON = 'true';
  });
  afterAll(() => workspace.nx(['daemon', '--stop']));

  // Fixtures share a fingerprint, so where only that can see a change, they rerun together.
  test.each<Row>([
    ['the first run', BOTH, () => {}],
    ['a source edited', [ONE], write({ 'b.py': 'import a\n' })],
    ['an ignored source added', [ONE], write({ 'local.py': 'import a\n' })],
    ['a package installed in a virtual environment', [], write({ 'build/y.py': '' })],
    ['an ignored file that a manual edge names deleted', BOTH, drop('.data/local.ini')],
    ['a source edited, which renews the graph', [ONE], write({ 'b.py': '' })],
    ['a folder that stops being a virtual environment', BOTH, drop('build/pyvenv.cfg')],
    ['a source in it edited', BOTH, write({ 'build/x.py': 'import a\n' })],
  ])('%s reruns %j', async (_, reruns, make) => {
    await make(workspace);
    await expectReruns(workspace, ROOTS, reruns);
  });
});
