import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cli, cliJson, wrapPython, type Variables } from './support/commands.js';
import { makeFolder, remove, writeFiles, writeScript } from './support/folders.js';

/** Says which Python it is, as that version would. */
const claim = (path: string, version: string) =>
  writeScript(path, `echo python cpython ${version}`);

function machine() {
  const root = makeFolder({ 'nx.json': {}, 'f/app/oracle.config.json': {}, 'f/app/a.py': '' });
  const env: Variables = {
    PATH: join(root, 'bin'),
    HOME: root,
    CONDA_DEFAULT_ENV: undefined,
    PYENV_ROOT: join(root, 'pyenv'),
    PYTHON_FIXTURE_ORACLE_INTERPRETER: undefined,
  };
  const examine = async (...args: string[]) =>
    (await cliJson(root, ['doctor', ...args], env)).results[0];
  return { root, env, examine, at: (path: string) => join(root, path) };
}

test('each source of an interpreter wins over all that follow it', async () => {
  const { root, env, examine, at } = machine();
  const places = [
    'flag',
    'f/app/own/py',
    'variable',
    'f/app/venv/Scripts/python.exe',
    '.venv/bin/python',
  ];
  places.push('poetry/bin/python', 'pipenv/bin/python', 'active/bin/python', 'conda/bin/python');
  places.push('pyenv/versions/3.12.9/bin/python', 'bin/python3', 'bin/python', 'bin/py');
  for (const place of places) claim(at(place), '3.12.9');
  writeScript(at('bin/poetry'), `echo ${at('poetry')}`);
  writeScript(at('bin/pipenv'), `echo ${at('pipenv')}`);
  writeFiles(root, {
    'f/app/oracle.config.json': { interpreter: 'own\\py' },
    'f/pyproject.toml': '[tool.poetry]\n',
    Pipfile: '',
    '.python-version': '\uFEFF# ours\r\n3.12.9\r\n',
  });
  Object.assign(env, {
    PYTHON_FIXTURE_ORACLE_INTERPRETER: at('variable'),
    VIRTUAL_ENV: at('active'),
    CONDA_PREFIX: at('conda'),
  });
  const steps: [RegExp, () => unknown][] = [
    [/--python/, () => {}],
    [/"interpreter" in the config/, () => writeFiles(root, { 'f/app/oracle.config.json': {} })],
    [/PYTHON_FIXTURE_ORACLE_INTERPRETER/, () => (env.PYTHON_FIXTURE_ORACLE_INTERPRETER = '')],
    [/nearest virtual environment/, () => remove(at('f/app/venv'))],
    [/nearest virtual environment/, () => remove(at('.venv'))],
    [/poetry/, () => remove(at('f/pyproject.toml'))],
    [/pipenv/, () => writeScript(at('bin/pipenv'), 'exit 1')],
    [/VIRTUAL_ENV/, () => (env.VIRTUAL_ENV = undefined)],
    [/CONDA_PREFIX/, () => remove(at('conda'))],
    [/\.python-version/, () => remove(at('.python-version'))],
    [/PATH/, () => claim(at('bin/python3'), '3.8.1')],
    // The Microsoft Store's stand-in only prints advice.
    [/PATH/, () => writeScript(at('bin/python'), 'echo Python was not found >&2; exit 49')],
    [/PATH/, () => {}],
  ];
  for (const [index, [reason, giveWay]] of steps.entries()) {
    const { compiler } = await examine(...(index === 0 ? ['--python', './flag'] : []));
    expect(compiler.path).toBe(places[index] + (index === 12 ? ' -3' : ''));
    expect(compiler.reason).toMatch(reason);
    giveWay();
  }
});

test('a version is the newest installed one that really is that version', async () => {
  const { examine, at } = machine();
  claim(at('bin/python3.1'), '3.11.0');
  claim(at('bin/python3.12'), '3.11.0');
  for (const version of ['3.12.9', '3.12.10', '3.13.0'])
    claim(at(`pyenv/versions/${version}/bin/python`), version);
  expect((await examine('--python', '3.12')).compiler.version).toBe('CPython 3.12.10');
  expect((await examine('--python', '3.12.9')).compiler.version).toBe('CPython 3.12.9');
  expect((await examine('--python', '3.1')).problems[0]).toMatch(
    /names 3\.1, but no such interpreter/,
  );
});

test.each([
  ['>=3.12, <3.13  # as uv has it', 'pyenv/versions/3.12.1/bin/python'],
  ['>3.13', 'bin/python3.14'],
  ['python3.12', 'pyenv/versions/3.12.1/bin/python'],
  ['3.12.1/envs/shop', 'pyenv/versions/3.12.1/envs/shop/bin/python'],
  ['3.12.1/envs/absent', 'pyenv/versions/3.12.1/bin/python'],
  ['./our tools', 'our tools/bin/python'],
])('a .python-version with %s gets %s', async (text, path) => {
  const { root, examine, at } = machine();
  claim(at('bin/python3'), '3.11.0');
  claim(at('bin/python3.14'), '3.14.0');
  for (const folder of ['pyenv/versions/3.12.1', 'pyenv/versions/3.12.1/envs/shop', 'our tools'])
    claim(at(`${folder}/bin/python`), '3.12.1');
  writeFiles(root, { '.python-version': `${text}\n` });
  expect((await examine()).compiler.path).toBe(path);
});

test("conda's base gives way to a pin, and no other conda environment does", async () => {
  const { root, env, examine, at } = machine();
  claim(at('bin/python3'), '3.12.0');
  claim(at('conda/bin/python'), '3.13.0');
  Object.assign(env, { CONDA_PREFIX: at('conda'), CONDA_DEFAULT_ENV: 'base' });
  expect((await examine()).compiler.path).toBe('conda/bin/python');
  writeFiles(root, { '.python-version': '3.12' });
  expect((await examine()).compiler.path).toBe('bin/python3');
  env.CONDA_DEFAULT_ENV = 'shop';
  expect((await examine()).compiler.path).toBe('conda/bin/python');
});

test.each([
  ['a range', { '.python-version': '>=3.99' }, /names >=3\.99.*Install that version/],
  ['a bad range', { '.python-version': '>=3.12 <3.13' }, /is not a range of versions/],
  ["an environment of pyenv's", { '.python-version': 'shop' }, /names shop.*Create that/],
  ['a path', { 'f/app/oracle.config.json': { interpreter: './gone' } }, /names f\/app\/gone/],
  ['a command', { 'f/app/oracle.config.json': { interpreter: 'gone' } }, /names gone/],
  ['a version', { 'f/app/oracle.config.json': { interpreter: '3.99' } }, /Install that version/],
  ['a version file', { '.python-version': '3.99' }, /\.python-version names 3\.99/],
  ['a broken environment', { '.venv/pyvenv.cfg': '' }, /virtual environment is \.venv/],
])('%s that is absent never falls back to another', async (_, files, message) => {
  const { root, examine, at } = machine();
  wrapPython(at('bin/python3'));
  writeFiles(root, files);
  expect((await examine()).problems).toEqual([expect.stringMatching(message)]);
});

test('a package called venv, and an environment above the workspace, are not chosen', async () => {
  const { root, env, at } = machine();
  claim(at('.venv/bin/python'), '3.12.0');
  claim(at('bin/python3'), '3.13.0');
  rmSync(at('nx.json'));
  writeFiles(root, { 'f/nx.json': {}, 'f/app/venv/__init__.py': '' });
  expect((await cli(root, ['doctor'], env)).stdout).toMatch(/CPython 3\.13\.0/);
});

test.each([
  ['3.8.18', 'echo python cpython 3.8.18'],
  ['2.7.18', '[ "$1" = -V ] && echo Python 2.7.18 >&2 || exit 2'],
])('Python %s is too old, and the run is skipped', async (version, script) => {
  const { root, env, at } = machine();
  writeScript(at('bin/python3'), script);
  const { exitCode, stderr } = await cli(root, ['generate'], env);
  expect([exitCode, stderr]).toEqual([
    0,
    expect.stringContaining(`is Python ${version}, which is too old`),
  ]);
});
