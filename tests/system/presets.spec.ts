import { expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import { makeFolder, pairs, read, under, type Files } from '../support/folders.js';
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
