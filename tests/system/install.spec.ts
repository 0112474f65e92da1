import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cli, git, makeRepository, PYTHON } from '../support/commands.js';
import {
  edge,
  exists,
  list,
  makeFolder,
  read,
  readJson,
  REPOSITORY,
  under,
  writeFiles,
  writeScript,
} from '../support/folders.js';
import { installWith, type ManagerName } from '../support/managers.js';
import { installed, manifest, npm, NX_JSON, NX_MAJORS, tarball, Workspace } from '../support/nx.js';

const SOURCES = { 'a.py': 'import b\n', 'b.py': '' };
const APP = { ...SOURCES, 'oracle.config.json': {} };

/** This checkout as it stands, with nothing built. */
async function gitUrl() {
  const folder = makeFolder();
  const files = (await git(REPOSITORY, 'ls-files', '-z', '-co', '--exclude-standard')).split('\0');
  for (const file of files.filter((one) => one && exists(REPOSITORY, one)))
    cpSync(join(REPOSITORY, file), join(folder, file));
  return `git+file://${folder}#${await makeRepository(folder)}`;
}

const OFFLINE = { npm_config_offline: 'true', npm_config_audit: 'false' };

/** Yarn makes no command for the linked Nx, and an install removes ours. */
function ensureCommand(workspace: Workspace, nx: string) {
  if (!exists(workspace.root, 'node_modules/.bin/nx'))
    writeScript(
      workspace.at('node_modules/.bin/nx'),
      `exec node '${join(nx, readJson(nx, 'package.json').bin.nx)}' "$@"`,
    );
}

async function workspaceWith(manager: ManagerName, nx: string, spec?: string) {
  const files = {
    'nx.json': `{\n  // ours\n${JSON.stringify(NX_JSON).slice(1)}`,
    '.gitignore': 'node_modules\n.nx\n.yarn\n',
    ...under('fixtures/app', SOURCES),
  };
  const { root, env } = await installWith(manager, files, nx, spec);
  const workspace = new Workspace(root);
  Object.assign(workspace.env, env);
  ensureCommand(workspace, nx);
  return workspace;
}

async function expectToWork(workspace: Workspace) {
  const app = workspace.at('fixtures/app');
  await workspace.succeed(['g', 'nx-fixture-oracle:fixture', 'fixtures/app']);
  await workspace.succeed(['run', 'app:oracle-update']);
  expect(readJson(app, 'expected.json')).toEqual([edge('a.py', 'b.py')]);
  expect((await workspace.run('oracle')).cached).toEqual(['app:oracle']);
  expect(exists(app, readJson(app, 'oracle.config.json').$schema)).toBe(true);
  await execa(workspace.at('node_modules/.bin/fixture-oracle'), ['check'], { cwd: workspace.root });
}

test.each<[ManagerName, keyof typeof NX_MAJORS]>([
  ...Object.keys(NX_MAJORS).map((major): ['npm', never] => ['npm', major as never]),
  ['pnpm', 24],
  ['Yarn 1', 24],
  ['Yarn 4', 24],
])('with %s and Nx %s, nx add installs a packed file that works', async (manager, major) => {
  const workspace = await workspaceWith(manager, NX_MAJORS[major]);
  await workspace.succeed(['add', `nx-fixture-oracle@file:${await tarball()}`]);
  ensureCommand(workspace, NX_MAJORS[major]);
  // It has run the generator `init`.
  expect(read(workspace.root, 'nx.json')).toMatch(/\/\/ ours[^]*"nx-fixture-oracle\/plugin"/);
  expect(readJson(workspace.at('node_modules/nx/package.json')).version).toMatch(
    new RegExp(`^${major}\\.`),
  );
  await expectToWork(workspace);
});

test.each<ManagerName>(['npm', 'pnpm'])(
  'with %s, the package works from a git URL',
  async (manager) => {
    const workspace = await workspaceWith(manager, installed('nx'), await gitUrl());
    await workspace.succeed(['g', 'nx-fixture-oracle:init']);
    await expectToWork(workspace);
  },
);

test("with Plug'n'Play, the command derives the edges of both languages", async () => {
  const files = {
    ...under('app', APP),
    ...under('web', { 'oracle.config.json': {}, 'a.ts': "import './b';", 'b.ts': '' }),
  };
  const { root, run } = await installWith(
    "Plug'n'Play",
    files,
    undefined,
    `file:${await tarball()}`,
  );
  await run('fixture-oracle', 'update', 'app', 'web', '--python', PYTHON);
  expect(exists(root, 'node_modules')).toBe(false);
  expect(readJson(root, 'app/expected.json')).toEqual([edge('a.py', 'b.py')]);
  expect(readJson(root, 'web/expected.json')).toEqual([edge('a.ts', 'b.ts')]);
});

test('nx add sets the workspace up, keeps what is there, and is safe to run twice', async () => {
  const root = makeFolder({
    'package.json': manifest({ nx: '', typescript: '' }),
    'nx.json': `{\n  // ours\n${JSON.stringify(NX_JSON).slice(1)}`,
    '.gitignore': 'node_modules\r\n.nx',
  });
  await npm(root, 'install');
  const workspace = new Workspace(root);
  const texts = () => ['nx.json', '.gitignore', '.gitattributes'].map((file) => read(root, file));
  await workspace.succeed(['add', `nx-fixture-oracle@file:${await tarball()}`], OFFLINE);
  const once = texts();
  expect(once[0]).toMatch(
    /\/\/ ours[^]*"nx-fixture-oracle\/plugin"[^]*"projectsAffectedByDependencyUpdates": "auto"/,
  );
  expect(once[1]).toBe('node_modules\r\n.nx\r\n.oracle/\r\n');
  expect(once[2]).toContain('fixtures/** text=auto eol=lf');
  await workspace.succeed(['g', 'nx-fixture-oracle:init']);
  expect(texts()).toEqual(once);
});

test('targets can be renamed, and fixtures that would share a name do not break the graph', async () => {
  const workspace = await Workspace.create({
    ...under('fixtures/a-b', APP),
    ...under('fixtures/a/b', { ...APP, 'c.py': 'import a' }),
    ...under('fixtures/c', { ...APP, 'project.json': { name: 'mine' } }),
  });
  workspace.configure({
    targetName: 'truth',
    checkTargetName: 'truth:check',
    updateTargetName: 'accept',
  });
  await workspace.succeed(['run-many', '-t', 'accept']);
  expect((await workspace.run('truth:check')).exitCode).toBe(0);
  const [first, second, third] = list(workspace.at('.oracle')).slice(1);
  expect([first, second, third]).toEqual(['a-b', expect.stringMatching(/^a-b-\w{6}$/), 'mine']);
  expect(
    [first, second].map(
      (name) => readJson(workspace.at(`.oracle/${name}/truth/edges.json`)).length,
    ),
  ).toEqual([1, 2]);
  workspace.configure({ pythonhash: 'minor' });
  expect((await workspace.run('truth')).output).toMatch(/Did you mean "pythonHash"/);
});

describe('where Nx is not installed', () => {
  async function project() {
    const dependencies = { typescript: '', 'nx-fixture-oracle': `file:${await tarball()}` };
    const root = makeFolder({
      'package.json': { ...manifest(dependencies), type: 'module' },
      ...under('app', APP),
    });
    await npm(root, 'install');
    return root;
  }

  test('npm does not install it, the command and the library work, and the types compile', async () => {
    const root = await project();
    expect(list(root, 'node_modules').filter((name) => !name.startsWith('.'))).toEqual([
      'nx-fixture-oracle',
      'typescript',
    ]);
    writeFiles(root, {
      'use.ts': `
        import { generatePythonFixtureGraph, mergePythonOracleEdges, serializePythonOracleEdges } from 'nx-fixture-oracle';
        import type { PythonOracleEdge, PythonOracleMergeResult } from 'nx-fixture-oracle';
        const edges: PythonOracleEdge[] = await generatePythonFixtureGraph({ fixtureRoot: 'app' });
        const merged: PythonOracleMergeResult = mergePythonOracleEdges(edges);
        console.log(serializePythonOracleEdges(merged.mergedRecords));`,
    });
    await execa(installed('.bin/tsc'), ['use.ts', '--strict', '--module', 'nodenext'], {
      cwd: root,
    });
    expect(JSON.parse((await execa('node', ['use.js'], { cwd: root })).stdout)).toEqual([
      edge('a.py', 'b.py'),
    ]);
    await execa(join(root, 'node_modules/.bin/fixture-oracle'), ['update', '--python', PYTHON], {
      cwd: root,
    });
  });

  test('CommonJS can require each entry', async () => {
    const script = `for (const entry of ['', '/plugin', '/language']) console.log(Object.keys(require('nx-fixture-oracle' + entry)).length > 0)`;
    const { stdout } = await execa('node', ['--input-type=commonjs', '-e', script], {
      cwd: await project(),
    });
    expect(stdout.split('\n')).toEqual(['true', 'true', 'true']);
  });

  test('on Nx 20 the plugin and doctor say what is needed', async () => {
    const root = writeFiles(await project(), {
      'node_modules/nx/package.json': { name: 'nx', version: '20.8.0' },
      'nx.json': {},
    });
    const script = `require('nx-fixture-oracle/plugin').createNodesV2[1]([], {}, { workspaceRoot: process.cwd() })`;
    const { stderr } = await execa('node', ['--input-type=commonjs', '-e', script], {
      cwd: root,
      reject: false,
    });
    const need = expect.stringMatching(/needs Nx 21 or later, and this workspace has Nx 20\.8\.0/);
    expect(stderr).toEqual(need);
    expect(await cli(root, ['doctor'])).toMatchObject({ exitCode: 1, stdout: need });
  });
});
