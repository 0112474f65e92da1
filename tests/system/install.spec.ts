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
} from '../support/folders.js';
import { installed, manifest, npm, NX_JSON, tarball, Workspace } from '../support/nx.js';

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

async function installWith(manager: string, spec: string) {
  const isPnpm = manager === 'pnpm';
  const dependencies = { nx: '', typescript: '', 'nx-fixture-oracle': spec };
  const pnpm = {
    overrides: { typescript: `link:${installed('typescript')}` },
    onlyBuiltDependencies: spec.startsWith('git') ? [`nx-fixture-oracle@${spec}`] : [],
  };
  const root = makeFolder({
    'package.json': isPnpm ? { ...manifest(dependencies, 'link'), pnpm } : manifest(dependencies),
    'nx.json': `{\n  // ours\n${JSON.stringify(NX_JSON).slice(1)}`,
    ...under('fixtures/app', SOURCES),
  });
  const args = isPnpm
    ? ['install', '--store-dir', makeFolder()]
    : ['install', '--ignore-scripts=false'];
  await execa(isPnpm ? installed('.bin/pnpm') : 'npm', args, { cwd: root, env: OFFLINE });
  return new Workspace(root);
}

describe.each(['npm', 'pnpm'])('with %s', (manager) => {
  test.each([
    ['a packed file', async () => `file:${await tarball()}`],
    ['a git URL', gitUrl],
  ])('the package works from %s', async (_, spec) => {
    const workspace = await installWith(manager, await spec());
    await workspace.succeed(['g', 'nx-fixture-oracle:init']);
    await workspace.succeed(['g', 'nx-fixture-oracle:fixture', 'fixtures/app']);
    await workspace.succeed(['run', 'app:oracle-update']);
    expect(readJson(workspace.at('fixtures/app/expected.json'))).toEqual([edge('a.py', 'b.py')]);
    expect((await workspace.run('oracle')).cached).toEqual(['app:oracle']);
    expect(
      exists(
        workspace.at('fixtures/app'),
        readJson(workspace.at('fixtures/app/oracle.config.json')).$schema,
      ),
    ).toBe(true);
    await execa(workspace.at('node_modules/.bin/fixture-oracle'), ['check'], {
      cwd: workspace.root,
    });
  });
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

  test('the command and the library work, and the types compile', async () => {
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
