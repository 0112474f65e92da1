import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import { exists, makeFolder, pairs, read, under, type Files } from '../support/folders.js';
import { PEER_BIN } from '../support/tools.js';

const env = { PATH: `${PEER_BIN}:${process.env.PATH}` };

// Each resolves only if the tool is given the fixture's roots or its tsconfig.
const PYTHON = {
  'oracle.config.json': { packageRoots: ['lib'] },
  'lib/app/__init__.py': '',
  'lib/app/a.py': 'import app.dist.b\nlog = getLogger("app.util.c")\n',
  'lib/app/dist/__init__.py': '',
  'lib/app/dist/b.py': 'from ..util import c\n',
  'lib/app/util/__init__.py': '',
  'lib/app/util/c.py': '',
};
const TYPESCRIPT = {
  'oracle.config.json': {},
  'package.json': { name: 'app', version: '1.0.0' },
  'tsconfig.json': {
    extends: '../base.json',
    compilerOptions: { baseUrl: '.', paths: { '@/*': ['src/*'] } },
  },
  'src/a.ts': "import { b } from '@/b';\nimport './side';\nexport const a = b;\n",
  'src/b.ts': "import type { C } from './c';\nexport const b: C = 1;\n",
  'src/c.ts': 'export type C = number;\n',
  'src/side.ts': 'export {};\n',
};
const workspace = (tool: object, files: Files) =>
  makeFolder({
    'oracle.tools.json': { tools: { tool } },
    'base.json': { compilerOptions: { module: 'commonjs' } },
    ...under('app', files),
  });

test.each<[string, object, Files, number]>([
  ['ruff', { preset: 'ruff' }, PYTHON, 2],
  ['grimp', { preset: 'grimp', executable: 'python-with-grimp' }, PYTHON, 2],
  ['madge', { preset: 'madge' }, TYPESCRIPT, 3],
  ['dependency-cruiser', { preset: 'dependency-cruiser', compareRelations: true }, TYPESCRIPT, 3],
  [
    'scip-typescript',
    { command: ['scip-typescript', 'index', '--output', '{outFile}'], format: 'scip' },
    TYPESCRIPT,
    3,
  ],
])('the real %s is scored fairly', async (_, tool, files, found) => {
  const { results, stderr } = await cliJson(workspace(tool, files), ['score'], env);
  expect([stderr, results]).toMatchObject(['', [{ found, phantoms: [], missed: [] }]]);
});

test("ruff's string detection takes a logger name for an import, and that shrinks", async () => {
  const capabilities = {
    strings: { args: ['--detect-string-imports'] },
    preview: { args: ['--preview'] },
  };
  const root = workspace({ preset: 'ruff', capabilities }, PYTHON);
  expect(pairs((await cliJson(root, ['score'], env)).results[0].phantoms)).toEqual([
    'lib/app/a.py -> lib/app/util/c.py',
  ]);
  const args = [
    'shrink',
    'app',
    '--tool',
    'tool',
    '--source',
    'lib/app/a.py',
    '--target',
    'lib/app/util/c.py',
    '--out',
    'new',
  ];
  expect(await cliJson(root, args, env)).toMatchObject({
    capabilities: ['strings'],
    finding: { versions: { tool: expect.stringMatching(/^ruff \d/) } },
  });
  expect(read(root, 'new/lib/app/a.py')).toBe('log = getLogger("app.util.c")\n');
  expect((await cli(root, ['score', 'new'], env)).exitCode).toBe(1);
});

async function scoreOf(tool: object, files: Files, variables: object = {}) {
  const root = workspace(tool, files);
  const { results, exitCode } = await cliJson(root, ['score'], { ...env, ...variables });
  return { ...results[0], exitCode, root };
}

test('madge is steered by its declaration alone', async () => {
  const skipsTypes = { detectiveOptions: { ts: { skipTypeImports: true } } };
  const files = {
    ...TYPESCRIPT,
    '.madgerc': { excludeRegExp: ['side'] },
    'package.json': { name: 'app', madge: { excludeRegExp: ['a.ts'] } },
  };
  const outside = {
    HOME: makeFolder({ '.madgerc': skipsTypes }),
    MADGE_excludeRegExp__0: 'b.ts',
  };
  const { root, ...result } = await scoreOf({ preset: 'madge' }, files, outside);
  expect(result).toMatchObject({ found: 3, missed: [] });
  expect(read(root, 'app/package.json')).toContain('madge');
  const declared = { preset: 'madge', env: { madge_detectiveOptions__ts__skipTypeImports: '1' } };
  expect(pairs((await scoreOf(declared, files)).missed)).toEqual(['src/b.ts -> src/c.ts']);
});

test('dependency-cruiser tells an import that the compiler drops', async () => {
  const files = {
    ...TYPESCRIPT,
    'src/b.ts': "import { C } from './c';\nexport const b: C = 1;\n",
    'own.json': { options: { exclude: 'side' } },
  };
  const tool = { preset: 'dependency-cruiser', compareRelations: true };
  expect(await scoreOf(tool, files)).toMatchObject({ found: 3, phantoms: [], missed: [] });
  const own = await scoreOf({ preset: tool.preset, args: ['--config', 'own.json'] }, files);
  expect(pairs(own.missed)).toEqual(['src/a.ts -> src/side.ts']);
});

test('dependency-cruiser with no typescript is an error, but only where there is TypeScript', async () => {
  const [peers, modules] = [join(PEER_BIN, '..'), join(makeFolder(), 'node_modules')];
  cpSync(join(peers, 'dependency-cruiser'), join(modules, 'dependency-cruiser'), {
    recursive: true,
  });
  for (const name of readdirSync(peers))
    if (!['typescript', 'dependency-cruiser'].includes(name))
      symlinkSync(join(peers, name), join(modules, name));
  const executable = join(modules, 'dependency-cruiser/bin/dependency-cruise.mjs');
  const tool = { preset: 'dependency-cruiser', executable };
  expect(await scoreOf(tool, TYPESCRIPT)).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('finds no "typescript" package'),
  });
  const scripts = { 'oracle.config.json': {}, 'a.js': "require('./b');", 'b.js': '' };
  expect(await scoreOf(tool, scripts)).toMatchObject({ exitCode: 0, found: 1 });
});

test('grimp reads a package that has the name of one of its own, and runs none', async () => {
  const marker = join(makeFolder(), 'ran');
  const packages = ['json', 'logging', 'grimp', 'joblib'].flatMap((name) => [
    [`${name}/__init__.py`, `open(${JSON.stringify(marker)}, "w")\n`],
    [`${name}/a.py`, `import ${name}.b\n`],
    [`${name}/b.py`, ''],
  ]);
  const files = {
    ...Object.fromEntries(packages),
    'oracle.config.json': {},
    'app/a.py': 'import io, html.parser\nfrom . import b\n',
    ...{ 'app/b.py': '', 'io/__init__.py': '', 'html/parser.py': '' },
    ...{ 'both.py': '', 'both/c.py': '' },
  };
  const result = await scoreOf({ preset: 'grimp', executable: 'python-with-grimp' }, files);
  expect([result, exists(marker)]).toMatchObject([{ found: 5, phantoms: [], missed: [] }, false]);
});

test('an index that scip-typescript makes in a subfolder is read from there', async () => {
  const files = {
    'oracle.config.json': {},
    ...{ 'a.ts': 'export {};\n', 'b.ts': 'export {};\n' },
    'web/tsconfig.json': {},
    'web/package.json': { name: 'web', version: '1.0.0' },
    'web/a.ts': "import { b } from './b';\nexport const a = b;\n",
    'web/b.ts': 'export const b = 1;\n',
  };
  const command = ['scip-typescript', 'index', '--cwd', 'web', '--output', '{outFile}'];
  const result = await scoreOf({ command, format: 'scip' }, files);
  expect(result).toMatchObject({ found: 1, phantoms: [], missed: [] });
});
