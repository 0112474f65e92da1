import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { expectReruns } from '../support/cache-table.js';
import { PYTHON, wrapPython } from '../support/commands.js';
import {
  list,
  makeFolder,
  read,
  readJson,
  remove,
  under,
  writeScript,
} from '../support/folders.js';
import { Workspace } from '../support/nx.js';
import { findPython, makeVenv, NEWEST, OLDEST } from '../support/pythons.js';

const ROOTS = { one: 'fixtures/one', two: 'fixtures/two' };
const BOTH = Object.keys(ROOTS);
// Only the newest Python parses a.py, so a result from the wrong interpreter shows.
const APP = {
  'oracle.config.json': { allowUnparsed: ['a.py'] },
  'a.py': 'lazy import b\n',
  'b.py': '',
};
const START = {
  ...under(ROOTS.one, APP),
  ...under(ROOTS.two, APP),
  '.gitignore': 'node_modules\n.nx\n.oracle\n.venv\n',
};
const VARIABLE = 'PYTHON_FIXTURE_ORACLE_INTERPRETER';

let oldest: string;
let newest: string;
beforeAll(async () => {
  [oldest, newest] = await Promise.all([findPython(OLDEST), findPython(NEWEST)]);
});

describe.each(['false', 'true'])('with NX_DAEMON=%s, another version', (daemon) => {
  let workspace: Workspace;
  let tools: string;
  let edits = 0;

  beforeAll(async () => {
    workspace = await Workspace.create(START);
    // Plugins in Nx's own process start faster, and are hashed the same.
    workspace.env.NX_ISOLATE_PLUGINS = 'false';
    tools = makeFolder();
    wrapPython(join(tools, 'bin/python3'), '', oldest);
    wrapPython(join(tools, `bin/python${NEWEST}`), '', newest);
    await makeVenv(newest, join(tools, 'env'));
    Object.assign(workspace.env, {
      NX_DAEMON: daemon,
      PATH: `${tools}/bin:${process.env.PATH}`,
      [VARIABLE]: undefined,
    });
  });
  afterAll(() => workspace.nx(['daemon', '--stop']));

  const setVariable = (name: string, value: () => string) => () => {
    workspace.env[name] = value();
    return () => (workspace.env[name] = undefined);
  };
  const repoint = (name: string) => () => {
    wrapPython(join(tools, name), '', newest);
    return () => wrapPython(join(tools, name), '', oldest);
  };
  const venvAt = (path: string) => async () => {
    await makeVenv(newest, workspace.at(path));
    return () => remove(workspace.at(path));
  };
  const fileAt = (path: string, text: string) => () => {
    writeScript(join(tools, 'bin/poetry'), `echo ${tools}/env`);
    writeScript(join(tools, 'bin/pipenv'), `echo ${tools}/env`);
    workspace.write({ [path]: text });
    return () => remove(workspace.at(path));
  };
  const configured = () => {
    const configure = (more: object) =>
      workspace.write({
        'fixtures/one/oracle.config.json': { ...APP['oracle.config.json'], ...more },
      });
    configure({ interpreter: NEWEST });
    return () => configure({});
  };

  test.each<[string, string[], () => unknown]>([
    ['on the PATH', BOTH, repoint('bin/python3')],
    ['by the variable', BOTH, setVariable(VARIABLE, () => newest)],
    [
      'by an active virtual environment',
      BOTH,
      setVariable('VIRTUAL_ENV', () => join(tools, 'env')),
    ],
    ['by an active conda environment', BOTH, setVariable('CONDA_PREFIX', () => join(tools, 'env'))],
    ['by the config', ['one'], configured],
    ["by the workspace's .python-version", BOTH, fileAt('.python-version', NEWEST)],
    ["by a fixture's .python-version", ['one'], fileAt('fixtures/one/.python-version', NEWEST)],
    ['by Poetry', ['one'], fileAt('fixtures/one/poetry.lock', '')],
    ['by pipenv', BOTH, fileAt('Pipfile', '')],
    ["by the workspace's new .venv", BOTH, venvAt('.venv')],
    // The daemon does not see an ignored folder, so the two still share a fingerprint.
    ["by a fixture's new .venv", daemon === 'true' ? BOTH : ['one'], venvAt('fixtures/one/.venv')],
  ])('%s reruns %j', async (_, reruns, change) => {
    // New sources, so that no earlier row has left a result for either version.
    edits += 1;
    workspace.write({ 'fixtures/one/b.py': `# ${edits}`, 'fixtures/two/b.py': `# ${edits}` });
    await workspace.succeed(['run-many', '-t', 'oracle']);
    const undo = (await change()) as () => void;
    try {
      await expectReruns(workspace, ROOTS, reruns);
      expect(readJson(workspace.at('.oracle/one/oracle/edges.json'))).toHaveLength(1);
    } finally {
      undo();
    }
  });
});

describe('the hash', () => {
  let workspace: Workspace;
  const outputs = () => list(workspace.at('.oracle/one/oracle'));
  beforeAll(async () => {
    workspace = await Workspace.create({
      ...START,
      'fixtures/one/expected.json': [],
      'fixtures/two/expected.json': [],
    });
    workspace.env[VARIABLE] = oldest;
  });

  test('is the same for one version at another path, and in CI', async () => {
    await workspace.succeed(['run-many', '-t', 'oracle'], { CI: 'true' });
    const moved = wrapPython(join(makeFolder(), 'python'), '', oldest);
    expect((await workspace.run('oracle', { [VARIABLE]: moved })).cached).toHaveLength(2);
  });

  test('of a skip satisfies neither a strict run nor a machine with the interpreter', async () => {
    const absent = { [VARIABLE]: 'no-such-python' };
    const skipped = await workspace.run('oracle-check', absent);
    expect(skipped).toMatchObject({ exitCode: 0, output: expect.stringContaining('one: skipped') });
    expect([outputs(), list(workspace.at('.oracle/one/oracle-check'))]).toEqual([
      ['skipped.json'],
      ['skipped.json'],
    ]);
    expect((await workspace.run('oracle-check', { ...absent, CI: 'true' })).exitCode).toBe(1);
    expect((await workspace.run('oracle-check', absent, ['run-many', '--strict'])).exitCode).toBe(
      1,
    );
    expect(await workspace.run('oracle-check')).toMatchObject({
      exitCode: 0,
      ran: ['one:oracle-check', 'two:oracle-check'],
    });
    expect(outputs()).toEqual(['edges.json', 'graph.json']);
    expect((await workspace.run('oracle', absent)).cached).toHaveLength(2);
    expect(outputs()).toEqual(['skipped.json']);
  });

  test("is of the interpreter that runs, also when a fixture's .env chooses it", async () => {
    workspace.write({
      '.env': `${VARIABLE}=${oldest}\n`,
      'fixtures/one/.env': `${VARIABLE}=${newest}\n`,
    });
    expect(await workspace.run('oracle', { [VARIABLE]: undefined })).toMatchObject({
      exitCode: 0,
      ran: ['one:oracle'],
    });
    expect(
      BOTH.map((name) => readJson(workspace.at(`.oracle/${name}/oracle/edges.json`)).length),
    ).toEqual([1, 0]);
    for (const file of ['.env', 'fixtures/one/.env']) remove(workspace.at(file));
  });

  test('cannot lose its inputs to targetDefaults, but can gain some', async () => {
    const settings = readJson(workspace.at('nx.json'));
    const withInputs = (inputs: string[]) =>
      workspace.write({ 'nx.json': { ...settings, targetDefaults: { oracle: { inputs } } } });
    withInputs(['default']);
    expect(await workspace.run('oracle')).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('replaces the inferred ones'),
    });
    withInputs(['...', '{workspaceRoot}/more.txt']);
    expect((await workspace.run('oracle')).exitCode).toBe(0);
    workspace.write({ 'nx.json': settings });
  });

  test('holds the patch version, unless pythonHash is minor', async () => {
    const patch = (number: number) => {
      const identify = `case "$*" in *identify.py) echo python cpython 3.11.${number}; exit;; esac`;
      return { [VARIABLE]: wrapPython(join(makeFolder(), 'python'), identify) };
    };
    await workspace.run('oracle', patch(1));
    expect((await workspace.run('oracle', patch(2))).ran).toHaveLength(2);
    workspace.configure({ pythonHash: 'minor' });
    await workspace.run('oracle', patch(1));
    expect((await workspace.run('oracle', patch(3))).cached).toHaveLength(2);
    expect((await workspace.run('oracle')).ran).toHaveLength(2);
  });

  test('needs no fingerprint for each fixture', async () => {
    const log = join(makeFolder({ log: '' }), 'log');
    for (let index = 0; index < 200; index += 1)
      workspace.write(under(`fixtures/more${index}`, APP));
    await workspace.succeed(['run-many', '-t', 'oracle'], {
      [VARIABLE]: wrapPython(`${log}.sh`, `echo "$4" >> ${log}`, PYTHON),
      RAYON_NUM_THREADS: '2',
    });
    const starts = read(log).trim().split('\n');
    expect(starts.filter((line) => line.endsWith('main.py'))).toHaveLength(1);
    // Each of Nx's two hashing threads may start the fingerprint.
    expect(starts.length).toBeLessThanOrEqual(3);
  });
});

test('a batch works without the private module of Nx, unless a fixture has variables of its own', async () => {
  const workspace = await Workspace.create(START);
  // Nx's own files ask for it by a relative path, so only this package misses it.
  workspace.write({
    'hide.cjs': `
      const Module = require('node:module');
      const resolve = Module._resolveFilename;
      Module._resolveFilename = (name, ...rest) =>
        resolve.call(Module, name.replace('nx/src/tasks-runner/task-env', 'nx/gone'), ...rest);`,
  });
  const env = { NODE_OPTIONS: `--require ${workspace.at('hide.cjs')}`, [VARIABLE]: undefined };
  workspace.write({ 'fixtures/one/.env': `${VARIABLE}=${newest}\n` });
  const { exitCode, output } = await workspace.run('oracle', env);
  expect([exitCode, output]).toEqual([1, expect.stringContaining('load fixtures/one/.env')]);
  expect(output).toContain('two: 0 edges');
  await workspace.succeed(['run-many', '-t', 'oracle', '--batch=false'], env);
  expect(readJson(workspace.at('.oracle/one/oracle/edges.json'))).toHaveLength(1);
});
