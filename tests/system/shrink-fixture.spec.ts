import { expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import { exists, read, readJson, under, writeFiles } from '../support/folders.js';
import { LINKS_NONE, replant, shrinkCorpus, withTool } from '../support/tools.js';

const SEES = `linkAll(/see\\('(.+?)'/g);`;
const shrink = (root: string, source: string, target: string, ...more: string[]) =>
  cliJson(root, shrinkCorpus('deep/new', '--source', source, '--target', target, ...more));
const scoreNew = async (root: string) => (await cli(root, ['score', 'deep/new'])).exitCode;

test.each([
  [
    'a.py',
    "def make():\n    x = 1\n    return see('b')\n",
    'b.py',
    "def make():\n    return see('b')\n",
  ],
  [
    'a.ts',
    "function make() {\n  go();\n  return see('./b');\n}\n",
    'b.ts',
    "function make() {\n  return see('./b');\n}\n",
  ],
  ['a.ts', "if (a) see('./b'); else go();\n", 'b.ts', "see('./b');\n"],
  ['a.ts', "if (a) go(); else for (;;) see('./b');\n", 'b.ts', "see('./b');\n"],
])('%s with %j keeps what it needs to run, and no more', async (source, text, target, left) => {
  const root = withTool(under('corpus', { [source]: text, [target]: '' }), SEES);
  expect(await shrink(root, source, target)).toMatchObject({ minimal: true });
  expect(read(root, 'deep/new', source)).toBe(left);
});

test('the control is in a form that the tool knows', async () => {
  const knows = `${LINKS_NONE} linkAll(/^require\\("(.+)"/gm);`;
  const root = withTool(under('corpus', { 'a.ts': "see('./b');", 'b.ts': '' }), knows + SEES);
  await shrink(root, 'a.ts', 'b.ts');
  expect([await scoreNew(root), await scoreNew(replant(root, knows))]).toEqual([1, 0]);
});

test('the new fixture passes its check, also where the defaults ask for references', async () => {
  const root = withTool(under('corpus', { 'a.py': "see('b')\n", 'b.py': '' }), SEES);
  writeFiles(root, { 'oracle.defaults.json': { references: true } });
  await shrink(root, 'a.py', 'b.py');
  expect((await cli(root, ['check', 'deep/new'])).exitCode).toBe(0);
});

test('controls take other names when theirs are in the core', async () => {
  const files = { 'control_user.py': "see('control_used')\n", 'control_used.py': '' };
  const root = withTool(under('corpus', files), SEES);
  expect(await shrink(root, 'control_user.py', 'control_used.py')).toMatchObject({
    controls: ['control_used2.py', 'control_user2.py'],
  });
  expect(await scoreNew(replant(root))).toBe(0);
  expect(await scoreNew(replant(root, LINKS_NONE))).toBe(1);
});

test('no threshold excuses the fault, also where no probe can pin it', async () => {
  const defect = `edges.push({ source: 'a.py', target: 'b.py' });`;
  const root = withTool(under('corpus', { 'a.py': 'x = 1', 'b.py': '' }), defect, {
    minPrecision: 0,
  });
  await shrink(root, 'a.py', 'b.py');
  expect(read(root, 'deep/new/a.py')).toBe('');
  expect([await scoreNew(root), await scoreNew(replant(root))]).toEqual([1, 0]);
});

test('no baseline is written that a silent tool would pass, or for a crash', async () => {
  const root = withTool(under('corpus', { 'a.py': 'import b', 'b.py': '' }), LINKS_NONE);
  const crash = shrinkCorpus('new', '--crash', 'x', '--baseline');
  expect(await cli(root, crash)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/cannot excuse a crash/),
  });
  expect((await shrink(root, 'a.py', 'b.py', '--baseline')).stderr).toMatch(
    /No baseline was written/,
  );
  expect([exists(root, 'deep/new/oracle.baseline.json'), await scoreNew(root)]).toEqual([false, 1]);
});

test('what a config inherits from outside the corpus goes with the fixture', async () => {
  const paths = { '@/*': ['corpus/src/*'], far: ['elsewhere/x.ts'] };
  const root = withTool(
    {
      'base.json': { extends: 'shared', compilerOptions: { baseUrl: '.', outDir: 'out', paths } },
      'node_modules/shared/tsconfig.json': {
        compilerOptions: { target: 'es2020', lib: ['es2020'] },
      },
      ...under('corpus', {
        'tsconfig.json': { extends: '../base.json', include: ['src'] },
        'src/a.ts': "import '@/b';",
        'src/b.ts': '',
      }),
    },
    `const above = known.size && fs.existsSync('tsconfig.json') && JSON.parse(text('tsconfig.json')).extends; if (above) text(above);`,
  );
  expect(await shrink(root, 'src/a.ts', 'src/b.ts')).toMatchObject({ exitCode: 0, minimal: true });
  expect(readJson(root, 'deep/new/tsconfig.json')).toEqual({
    include: ['src'],
    compilerOptions: { target: 'es2020', lib: ['es2020'], paths: { '@/*': ['./src/*'] } },
  });
  expect([(await cli(root, ['check', 'deep/new'])).exitCode, await scoreNew(root)]).toEqual([0, 1]);
});

test("a tool can read a config that is extended from the fixture's own package", async () => {
  const reads = `const link = 'node_modules/own/'; text(link + JSON.parse(text(link + 'base.json')).extends);`;
  const root = withTool({}, `{ ${reads} }`);
  writeFiles(
    root,
    under('app', {
      'oracle.config.json': {},
      'package.json': { workspaces: ['own'] },
      'tsconfig.json': { extends: 'own/base.json' },
      'own/package.json': { name: 'own' },
      'own/base.json': {},
      'a.ts': "import { b } from './b';",
      'b.ts': '',
    }),
  );
  expect(await cli(root, ['score'])).toMatchObject({ exitCode: 0 });
});

test('a notebook is shrunk to its import, and keeps what its format demands', async () => {
  const cell = (...source: string[]) => ({
    cell_type: 'code',
    execution_count: null,
    metadata: {},
    outputs: [],
    source,
  });
  const notebook = {
    cells: [cell('x = 1\n', 'import near')],
    metadata: {},
    nbformat: 4,
    nbformat_minor: 4,
  };
  const root = withTool(
    under('corpus', {
      'oracle.config.json': { embeddedSources: true },
      'n.ipynb': JSON.stringify(notebook, null, 1),
      'near.py': '',
    }),
  );
  const args = shrinkCorpus('new', '--source', 'n.ipynb', '--target', 'near.py');
  expect((await cli(root, args)).exitCode).toBe(0);
  expect(readJson(root, 'new/n.ipynb')).toEqual({ ...notebook, cells: [cell('import near')] });
  expect((await cliJson(root, ['score', 'new'])).results[0].missed).toMatchObject([
    { source: 'n.ipynb' },
  ]);
});
