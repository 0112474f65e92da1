// The core of the cache tables, on each major version that hashes no ignored file by itself.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { expectReruns, type Row } from '../support/cache-table.js';
import { cli, commitAll, git, wrapPython } from '../support/commands.js';
import { makeFolder, read, readJson, remove, under, type Files } from '../support/folders.js';
import { NX_MAJORS, Workspace } from '../support/nx.js';
import { findPython, NEWEST, OLDEST } from '../support/pythons.js';

const ROOTS = { one: 'fixtures/[one] (é)', two: 'fixtures/two' };
const BOTH = Object.keys(ROOTS);
const VARIABLE = 'PYTHON_FIXTURE_ORACLE_INTERPRETER';
// Only the newest Python parses a.py, so a result from the wrong interpreter shows.
const app = (name?: string) => ({
  'oracle.config.json': { name, allowUnparsed: ['a.py'] },
  'a.py': 'lazy import b\n',
  'b.py': '',
});
const START = {
  ...under(ROOTS.one, { ...app('one'), 'nested/project.json': { name: 'nested' } }),
  ...under(ROOTS.two, app()),
  ...under('code', { 'oracle.rules.json': { layers: ['ui', 'db'] }, 'ui/a.py': '', 'db/b.py': '' }),
  // As the first release wrote it.
  '.oracle/.gitignore': '*\n',
  'oracle.tools.json': { tools: { none: { command: ['echo', '[]'], project: 'indexer' } } },
  'indexer/project.json': { name: 'indexer', targets: { build: { command: 'true', cache: true } } },
  '.gitignore': 'node_modules\n.nx\n.oracle/**\nbuild\nlocal.*\n.env\n',
};

const write = (files: Files) => (workspace: Workspace) => workspace.write(under(ROOTS.one, files));

let oldest: string;
let newest: string;
beforeAll(async () => {
  [oldest, newest] = await Promise.all([findPython(OLDEST), findPython(NEWEST)]);
});

const VERSIONS = process.env.TEST_NX
  ? [['TEST_NX', process.env.TEST_NX]]
  : Object.entries(NX_MAJORS).slice(0, -1);

describe.each(VERSIONS)('on Nx %s', (_, nx) => {
  let workspace: Workspace;
  const python = join(makeFolder(), 'python');
  const edgesOf = (name: string) => readJson(workspace.at(`.oracle/${name}/oracle/edges.json`));

  beforeAll(async () => {
    workspace = await Workspace.create(START, nx);
    workspace.env.NX_ISOLATE_PLUGINS = 'false';
    workspace.env[VARIABLE] = wrapPython(python, '', oldest);
  });
  afterAll(() => workspace.nx(['daemon', '--stop']));

  test.each<Row>([
    ['the first run', BOTH, () => {}],
    ['an ignored source in a nested project', ['one'], write({ 'nested/build/x.py': 'import a' })],
    ['that source edited', ['one'], write({ 'nested/build/x.py': 'import b' })],
    [
      'files that the oracle does not read',
      [],
      write({ 'README.md': '', 'expected.json': [], 'build/.x/a.py': '', '__pycache__/a.py': '' }),
    ],
  ])('%s reruns %j', async (_, reruns, make) => {
    await make(workspace);
    await expectReruns(workspace, ROOTS, reruns);
  });

  test('each gate that has passed fails on an ignored file', async () => {
    const gates = 'oracle-check,oracle-score,oracle-guard';
    await cli(workspace.root, ['update'], workspace.env);
    await cli(workspace.root, ['score', '--update-baseline'], workspace.env);
    expect((await workspace.run(gates)).exitCode).toBe(0);
    expect(await workspace.run(gates)).toMatchObject({ exitCode: 0, ran: [] });
    workspace.write({ 'fixtures/two/build/x.py': 'import b', 'code/db/build/x.py': 'import ui.a' });
    expect((await workspace.run(gates)).ran).toEqual([
      'code:oracle-guard',
      'two:oracle',
      'two:oracle-check',
      'two:oracle-score',
    ]);
    // Nx 21 now and then loses what a task printed last.
    const output = (path: string) => read(workspace.at(`.oracle/${path}`));
    expect(output('two/oracle-check/diff.md')).toContain('+ build/x.py → b.py');
    expect(output('code/oracle-guard/guard.json')).toContain('db/build/x.py');
  });

  test('a change affects its own fixture, and one of the tool or the plugin affects all', async () => {
    const affectedBy = async (files: Files) => {
      await commitAll(workspace.root);
      workspace.write(files);
      const args = ['show', 'projects', '--affected', '--base=HEAD', '-t', 'oracle', '--json'];
      return JSON.parse((await workspace.succeed(args)).stdout).sort();
    };
    const lock = readJson(workspace.at('package-lock.json'));
    Object.assign(lock.packages['node_modules/nx-fixture-oracle'], {
      version: '99.0.0',
      integrity: 'sha512-x',
    });
    expect(await affectedBy({ 'fixtures/two/README.md': '', 'README.md': '' })).toEqual(['two']);
    expect(await affectedBy({ 'indexer/main.js': '' })).toEqual(BOTH);
    expect(await affectedBy({ 'package-lock.json': JSON.stringify(lock, null, 2) })).toEqual(BOTH);
    await git(workspace.root, 'checkout', 'package-lock.json');
  });

  // The daemon keeps its graph when only ignored files change, so the shared fingerprint reruns both.
  test.each<Row>([
    ['starting', [], (one) => (one.env.NX_DAEMON = 'true')],
    ['a source edited', ['one'], write({ 'b.py': 'import a\n' })],
    ['that edit undone', [], write({ 'b.py': '' })],
    ['an ignored source edited', BOTH, write({ 'nested/build/x.py': '' })],
    ['another Python at the same path', BOTH, () => wrapPython(python, '', newest)],
  ])('with the daemon, %s reruns %j', async (_, reruns, make) => {
    await make(workspace);
    await expectReruns(workspace, ROOTS, reruns);
  });

  test("the interpreter that a fixture's .env chooses is never mistaken", async () => {
    const chosen = wrapPython(join(makeFolder(), 'python'), '', oldest);
    workspace.write({
      '.env': `${VARIABLE}=${newest}`,
      'fixtures/two/.env': `${VARIABLE}=${chosen}`,
    });
    const run = () => workspace.succeed(['run', 'two:oracle'], { [VARIABLE]: undefined });
    await run();
    expect(edgesOf('two')).toHaveLength(1);
    wrapPython(chosen, '', newest);
    await run();
    expect(edgesOf('two')).toHaveLength(2);
    for (const file of ['.env', 'fixtures/two/.env']) remove(workspace.at(file));
  });

  test('a name that looks like a pattern never leaves an old graph in place', async () => {
    workspace.env.NX_DAEMON = 'false';
    for (const text of ['', 'import a', '']) {
      workspace.write(under('fixtures/[x]', { ...app(), 'b.py': text }));
      await workspace.succeed(['run-many', '-t', 'oracle', '--exclude', 'one,two']);
      expect(edgesOf('[x]')).toHaveLength(text ? 2 : 1);
    }
  });
});
