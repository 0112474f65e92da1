// Holds this commit to the two promises: programs keep working, and stored files keep opening.
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { mergeOracleTexts } from '../tools/api/index.js';
import { cli, cliJson, PYTHON } from './support/commands.js';
import {
  makeFolder,
  read,
  readJson,
  remove,
  REPOSITORY,
  snapshot,
  writeFiles,
} from './support/folders.js';
import { installed } from './support/nx.js';
import { surfaceOf } from './support/surface.js';

const RELEASED = join(REPOSITORY, 'tests/released');

describe('what programs rely on', () => {
  const released = read(RELEASED, 'surface.txt').trim().split('\n');
  const isDemand = (line: string) => line.includes(' needs ');

  test('no command, flag, export, executor, generator, option or key is gone, and none is newly required', async () => {
    const now = await surfaceOf(REPOSITORY);
    const existed = (line: string) => released.includes(line.replace(/ needs .*/, ' takes object'));
    expect(released.length).toBeGreaterThan(600);
    expect({
      gone: released.filter((line) => !isDemand(line) && !now.includes(line)),
      required: now.filter((line) => isDemand(line) && existed(line) && !released.includes(line)),
    }).toEqual({ gone: [], required: [] });
  });

  test('a program that compiled against the released types still compiles', async () => {
    const declarations = read(RELEASED, 'index.d.ts.v1');
    const types = /^export type \{ (.*) \};$/m.exec(declarations)![1].split(', ');
    expect(types).toContain('PythonOracleEdge');
    const root = makeFolder({
      'released.d.mts': declarations,
      'now.d.mts': read(REPOSITORY, 'dist/index.d.ts'),
      'use.mts': [
        "import type * as Released from './released.mjs';",
        "import * as Now from './now.mjs';",
        'export const values: typeof Released = Now;',
        ...types.flatMap((name) => [
          `export const read${name} = (value: Now.${name}): Released.${name} => value;`,
          `export const give${name} = (value: Released.${name}): Now.${name} => value;`,
        ]),
      ].join('\n'),
    });
    const args = ['use.mts', '--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023'];
    const { stdout } = await execa(installed('.bin/tsc'), args, { cwd: root, reject: false });
    expect(stdout).toBe('');
  });

  test.each(['ruff', 'grimp', 'madge', 'dependency-cruiser'])(
    'the preset %s and every placeholder can still be declared',
    async (preset) => {
      const names = `workspaceRoot fixtureRoot outFile capabilities claims packages presets
        packageRoots packageRootsJson python tsconfig`.split(/\s+/);
      const tool = { preset, args: names.map((name) => `{${name}}`), languages: ['python'] };
      const root = makeFolder({
        'oracle.tools.json': { tools: { tool } },
        'oracle.config.json': {},
        'a.py': '',
      });
      expect((await cliJson(root, ['score', '--summary'])).unscored).toMatchObject([
        { tool: 'tool', status: 'missing' },
      ]);
    },
  );
});

describe('what users stored', () => {
  const STORED = Object.fromEntries(
    Object.entries(snapshot(join(RELEASED, 'stored'))).map(([file, text]) => [
      file.replace(/\.v1$/, ''),
      text,
    ]),
  );
  const named = (pattern: RegExp) => Object.keys(STORED).filter((file) => pattern.test(file));

  /** Runs a command in a new copy of the workspace, without the files that it is to write again. */
  async function expectToWriteAgain(pattern: RegExp, args: string[]) {
    const root = makeFolder(STORED);
    const files = named(pattern);
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) remove(root, file);
    expect(await cli(root, args)).toMatchObject({ exitCode: 0 });
    for (const file of files) expect([file, read(root, file)]).toEqual([file, STORED[file]]);
  }

  test('configs, defaults, overrides, frozen edges and a pinned checkout give the reviewed edges', async () => {
    const root = makeFolder(STORED);
    const { results, stderr } = await cliJson(root, ['check', '--strict']);
    expect([stderr, results]).toMatchObject([
      '',
      ['logger', 'pinned', 'shop', 'web'].map((fixture) => ({ fixture, status: 'current' })),
    ]);
    const graph = '.oracle/shop/oracle/graph.json';
    expect(readJson(root, graph)).toMatchObject(JSON.parse(STORED[graph]));
  });

  test('probes, baselines and a finding give the same scores', async () => {
    const board = await cliJson(makeFolder(STORED), ['score', '--against', 'score-before.json']);
    expect(board).toMatchObject({ exitCode: 0, stderr: '', changes: [] });
    expect(board).toMatchObject(JSON.parse(STORED['score-before.json']));
  });

  test('stored scores are still taken to be current', async () => {
    expect(await cliJson(makeFolder(STORED), ['score', '--summary'])).toMatchObject({
      exitCode: 0,
      ...JSON.parse(STORED['score-before.json']),
    });
  });

  test('a finding reproduces, and is fixed with the tool', async () => {
    const root = makeFolder(STORED);
    const reproduce = () => cliJson(root, ['reproduce', 'fixtures/logger']);
    expect(await reproduce()).toMatchObject({
      reproduced: true,
      fault: 'the phantom main.py → receipt.py',
    });
    writeFiles(root, { 'tool.cjs': STORED['tool.cjs'].replace('|"|', '|') });
    expect(await reproduce()).toMatchObject({ exitCode: 0, reproduced: false });
  });

  test('a frozen path replays, and its generated test runs by itself', async () => {
    const root = makeFolder(STORED);
    const script = 'import test_oracle_frozen_buy as frozen; frozen.test_frozen_path()';
    const outcomes = async () => [
      (await cli(root, ['replay', 'fixtures/shop'])).exitCode,
      (
        await execa(PYTHON, ['-B', '-c', script], {
          cwd: join(root, 'fixtures/shop'),
          reject: false,
        })
      ).exitCode,
    ];
    expect(await outcomes()).toEqual([0, 0]);
    writeFiles(root, { 'fixtures/shop/prices.py': 'TEA = 4\n' });
    expect(await outcomes()).toEqual([1, 1]);
  });

  test('rules and an allowlist allow what they did, and no more', async () => {
    const root = makeFolder(STORED);
    expect(await cli(root, ['guard'])).toMatchObject({ exitCode: 0, stderr: '' });
    writeFiles(root, { 'code/core.py': 'import os, cli\nos.chdir("/")\n' });
    expect((await cliJson(root, ['guard'])).results[0].violations).toMatchObject([
      { rule: 'layers' },
      { rule: 'global-state' },
    ]);
  });

  test('a golden record verifies', async () => {
    expect(await cliJson(makeFolder(STORED), ['golden', 'verify', 'suite'])).toMatchObject({
      passed: true,
      cases: [{ name: 'tea' }],
    });
  });

  test.each<[string, RegExp, string[]]>([
    ['update', /expected\.json/, ['update']],
    ['score', /oracle\.baseline\.json/, ['score', '--update-baseline']],
    ['crystallize, from stored runs,', /oracle\.frozen\.json/, ['crystallize', 'fixtures/shop']],
    ['guard', /oracle\.allowlist|guard\.json/, ['guard', '--init-allowlist']],
    ['golden', /\/golden\.json/, ['golden', 'record', 'suite']],
  ])('%s writes the same bytes as the release did', (_, pattern, args) =>
    expectToWriteAgain(pattern, args),
  );

  test.each(named(/shop\/(expected|oracle\.(overrides|frozen|baseline)|test_)|allowlist/))(
    'the merge driver keeps all of %s',
    async (path) => {
      const text = STORED[path];
      expect(await mergeOracleTexts(path, { base: text, ours: text, theirs: text })).toEqual({
        text,
        conflicts: 0,
      });
    },
  );
});
