// A run that uses the parse cache prints what one without it does.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { generateTypeScriptFixtureGraph } from '../tools/api/index.js';
import { cli } from './support/commands.js';
import { exists, list, makeFolder, writeFiles, type Files } from './support/folders.js';

describe('an edit to one file changes what another one imports', () => {
  const USES = "import { A } from './a'; console.log(A);";
  const VALUE = 'export const A = 1;';
  // Syntax leaves a name in a namespace to the checker.
  const ASKS = "import { A } from './a'; namespace N { console.log(A); }";
  const options = (compilerOptions: object) => ({ 'tsconfig.json': { compilerOptions } });

  test.each<[string, Files, Files, string, string]>([
    ['a value becomes a type', {}, { 'a.ts': 'export type A = 1;' }, 'a.ts imports', 'a.ts uses'],
    [
      'the far end of a barrel does',
      { 'a.ts': "export * from './b';", 'b.ts': VALUE },
      { 'b.ts': 'export type A = 1;' },
      'a.ts imports',
      'a.ts uses',
    ],
    [
      'the far end does, where the checker is asked',
      { 'main.ts': ASKS, 'a.ts': "export * from './b';", 'b.ts': VALUE },
      { 'b.ts': 'export type A = 1;' },
      'a.ts imports',
      'a.ts uses',
    ],
    [
      'a barrel comes to lead elsewhere, where the checker is asked',
      {
        'main.ts': ASKS,
        'a.ts': "export * from 'b'; import './b'; import './c';",
        'b.ts': VALUE,
        'c.ts': 'export type A = 1;',
        ...options({ paths: { b: ['./b.ts'] } }),
      },
      options({ paths: { b: ['./c.ts'] } }),
      'a.ts imports',
      'a.ts uses',
    ],
    [
      'a new file stands in front of the target',
      { 'main.ts': "import { A } from './b'; A;", 'b/index.ts': VALUE },
      { 'b.ts': VALUE },
      'b/index.ts imports',
      'b.ts imports',
    ],
    [
      'an option keeps every import',
      { 'a.ts': 'export type A = 1;' },
      options({ verbatimModuleSyntax: true }),
      'a.ts uses',
      'a.ts imports',
    ],
    [
      'a third file gives the type a value',
      { 'a.ts': 'export interface A {}' },
      { 'more.ts': "export {}; declare module './a' { const A: 1 }" },
      'a.ts uses',
      'a.ts imports',
    ],
    [
      'an ambient module takes over a name',
      { 'a.ts': "export { A } from 'package';" },
      { 'all.d.ts': "declare module 'package' { export type A = 1 }" },
      'a.ts imports',
      'a.ts uses',
    ],
    [
      "the package's type changes which export it takes",
      {
        'main.ts': "import '#it';",
        'b.ts': '',
        'package.json': { imports: { '#it': { import: './a.ts', require: './b.ts' } } },
        ...options({ module: 'nodenext' }),
      },
      {
        'package.json': {
          type: 'module',
          imports: { '#it': { import: './a.ts', require: './b.ts' } },
        },
      },
      'b.ts imports',
      'a.ts imports',
    ],
    [
      'another script gives a namespace a require of its own',
      { 'main.ts': "namespace N { require('./a'); }" },
      { 'more.ts': 'namespace N { export function require() {} }' },
      'a.ts imports',
      '',
    ],
  ])('%s', async (_, first, edit, before, after) => {
    const fixtureRoot = makeFolder({ 'main.ts': USES, 'a.ts': VALUE, ...first });
    const edges = async () =>
      (await generateTypeScriptFixtureGraph({ fixtureRoot }))
        .filter(({ source }) => source === 'main.ts')
        .map(({ target, relation }) => `${target} ${relation}`)
        .join(', ');
    expect([await edges(), await edges()]).toEqual([before, before]);
    writeFiles(fixtureRoot, edit);
    expect(await edges()).toBe(after);
  });
});

function caching(files: Files) {
  const [root, cache] = [makeFolder(files), join(makeFolder(), 'cache')];
  const run = async (...args: string[]) => {
    const { stdout, stderr } = await cli(root, args, { FIXTURE_ORACLE_CACHE_DIR: cache });
    return stdout + stderr;
  };
  return { root, cache, run };
}

test('only an edited TypeScript file is stored again, and damaged code is compiled again', async () => {
  const { root, cache, run } = caching({ 'a.ts': "import './b';", 'b.ts': '', 'c.ts': '' });
  const plain = await run('graph', '.', '--no-cache');
  expect(plain).toContain('"target": "b.ts"');
  expect(exists(cache)).toBe(false);

  expect(await run('graph', '.')).toBe(plain);
  const entries = list(cache, 'parsed').length;
  writeFiles(root, { 'c.ts': 'export {};' });
  expect(await run('graph', '.')).toBe(plain);
  expect(list(cache, 'parsed')).toHaveLength(entries + 1);

  const [code] = list(cache, 'compiled').filter((name) => name !== 'tally');
  writeFileSync(join(cache, 'compiled', code), Buffer.alloc(1000, 1));
  expect(await run('graph', '.')).toBe(plain);
});

test('after a graph, the census parses only the files that may have a write or an error', async () => {
  const { cache, run } = caching({
    'oracle.config.json': { allowUnparsed: ['broken.py'] },
    'plain.py': '# The environment of the system, and its path.\n',
    'writes.py': "import os\nos.environ['A'] = '1'\n",
    'broken.py': 'def (:\n',
  });
  const plain = await run('census', '.', '--no-cache');
  expect(plain).toMatch(/writes\.py:2/);
  expect(plain).toMatch(/broken\.py/);
  await run('graph', '.');
  const entries = list(cache, 'parsed').length;
  expect(await run('census', '.')).toBe(plain);
  expect(list(cache, 'parsed')).toHaveLength(entries + 2);
});
