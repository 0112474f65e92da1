import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { generateTypeScriptFixtureGraph } from '../tools/api/index.js';
import { cli, cliJson } from './support/commands.js';
import {
  edge,
  linkCompilers,
  makeFolder,
  pairs,
  read,
  readJson,
  writeFiles,
  type Files,
} from './support/folders.js';

/** An application as SvelteKit lays it out, before anything is built. */
const KIT = {
  'nx.json': {},
  'jsconfig.json': { extends: './.svelte-kit/tsconfig.json' },
  'src/lib/api.js': '',
  'src/lib/logo.png': '',
  'src/routes/load.js': "/** @type {import('./$types').Load} */\nexport let load;",
  'src/routes/Page.svelte':
    "<script>import '$lib/api'; import '$lib/logo.png'; import '$app/forms';</script>",
};
const NO_API = { name: 'no-api', from: ['src/routes'], forbid: ['src/lib/api.js'] };

test('what is printed leads from a blind graph to every local import, and to the violation', async () => {
  const root = makeFolder({ ...KIT, 'oracle.rules.json': { imports: [NO_API] } });
  expect(await cli(root, ['guard'])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(
      /"\.\/\.svelte-kit\/tsconfig\.json"[^]*Page\.svelte: .*"embeddedSources": true/,
    ),
  });
  await cli(root, ['init', '.']);
  const config = readJson(root, 'oracle.config.json');
  expect(config).toEqual({
    language: 'typescript',
    embeddedSources: true,
    references: true,
    assets: true,
  });
  expect(await cli(root, ['graph', '.'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('npm install --save-dev svelte'),
  });

  const { stderr } = await cli(linkCompilers(root), ['graph', '.']);
  const aliases = JSON.parse(/"aliases": (\{.*?\})/.exec(stderr)![1]);
  writeFiles(root, { 'oracle.config.json': { ...config, aliases } });
  const violations = [{ file: 'src/routes/Page.svelte', target: 'src/lib/api.js' }];
  expect(await cliJson(root, ['guard'])).toMatchObject({
    exitCode: 2,
    results: [{ status: 'failed', passed: false, violations }],
  });

  const allowUnread = ['./.svelte-kit/tsconfig.json', './$types'];
  writeFiles(root, { 'oracle.config.json': { ...config, aliases, allowUnread } });
  expect(await cliJson(root, ['guard'])).toMatchObject({
    exitCode: 1,
    results: [{ violations }],
    stderr: expect.stringMatching(/^[^\n]*accepts 2 blind spots[^\n]*\n$/),
  });
  expect(pairs((await cliJson(root, ['graph', '.'])).edges)).toEqual([
    'src/routes/Page.svelte -> src/lib/api.js',
    'src/routes/Page.svelte -> src/lib/logo.png',
  ]);
});

test('every command that uses a graph warns, in a few lines however many there are', async () => {
  const many = Array.from({ length: 40 }, (_, index) => [
    `m${index}.py`,
    `from . import m${index}`,
  ]);
  const root = makeFolder({
    ...Object.fromEntries(many),
    'oracle.config.json': {},
    'inferred.json': [],
    'plots.ipynb': { cells: [] },
  });
  const commands = [
    'graph .',
    'why . m1.py m2.py',
    'cycles .',
    'generate',
    'update',
    'check',
    'score',
    'report --out page.html',
  ];
  for (const command of commands) {
    const { stderr } = await cli(root, command.split(' '));
    expect([command, stderr]).toEqual([
      command,
      expect.stringMatching(
        /^.*41 blind spots:\n {2}plots\.ipynb: .*embeddedSources.*\n.*packageRoots.*39 more.*\n$/,
      ),
    ]);
  }
  expect(read(root, 'page.html')).toContain('41 blind spots');
});

test.each<[string, Files, string]>([
  [
    'an alias that no package could be',
    { 'src/a.ts': "import '@/parts/b'", 'src/parts/b.ts': '' },
    '{"@": "src"}',
  ],
  [
    'one like a scope',
    { 'a.ts': "import '@parts/b'", 'src/parts/b.ts': '' },
    '{"@parts": "src/parts"}',
  ],
  [
    'one that differs between packages',
    Object.fromEntries(
      ['x', 'y'].flatMap((app) => [
        [`${app}/package.json`, {}],
        [`${app}/a.ts`, "import '~/b'"],
        [`${app}/src/b.ts`, ''],
      ]),
    ),
    '{"~": ["x/src","y/src"]}',
  ],
  [
    'a package that is not built',
    {
      'package.json': { workspaces: ['kit'] },
      'kit/package.json': { name: 'kit', main: 'dist/kit.js' },
      'kit/src/index.ts': '',
      'a.ts': "import 'kit'",
    },
    '{"kit": "kit/src/index.ts"}',
  ],
  [
    'a subpath that exports maps elsewhere',
    {
      'package.json': { workspaces: ['kit'] },
      'kit/package.json': { name: 'kit', exports: { './vite': './dist/plugins/vite.js' } },
      'kit/src/vite.ts': '',
      'kit/src/plugins/vite.ts': '',
      'a.ts': "import 'kit/vite'",
    },
    '{"kit/vite": "kit/src/plugins/vite.ts"}',
  ],
  ['a folder alone', { 'a.ts': "import '@db'", 'src/db/index.ts': '' }, '{"@db": "src/db"}'],
  [
    'a query that Node would refuse',
    { 'a.js': "require('./b.js?x')", 'b.js': '' },
    '{"./b.js?x": "b.js"}',
  ],
  [
    'a built file',
    { 'test/a.ts': "import '../dist/b.js'", 'src/b.ts': '' },
    '{"./dist/b.js": "src/b.ts"}',
  ],
])('the entry that is suggested for %s resolves it', async (_, files, entry) => {
  const fixtureRoot = makeFolder(files);
  const warnings: string[] = [];
  const onWarning = (text: string) => warnings.push(text);
  expect(await generateTypeScriptFixtureGraph({ fixtureRoot, onWarning })).toEqual([]);
  expect(warnings.splice(0)).toEqual([expect.stringContaining(`"aliases": ${entry}`)]);
  const aliases = JSON.parse(entry);
  expect(await generateTypeScriptFixtureGraph({ fixtureRoot, onWarning, aliases })).not.toEqual([]);
  expect(warnings).toEqual([]);
});

test('an alias for nothing is refused', () =>
  expect(
    generateTypeScriptFixtureGraph({
      fixtureRoot: makeFolder({ 'a.ts': '' }),
      aliases: { '@': 'scr' },
    }),
  ).rejects.toThrow(/aliases: there is no file or folder "scr"/));

describe('the guard', () => {
  const BASE = { 'ui/a.ts': '', 'db/b.ts': '', 'mid/c.ts': '', 'far/d.ts': '' };
  const FORBID = { from: ['ui'], forbid: ['db'] };
  const TRANSITIVE = { ...FORBID, transitive: true };
  const THROUGH = { 'ui/a.ts': "import '../mid/c'" };
  const OPTIONAL = 'try:\n  import db.fast\nexcept ImportError: pass';
  const PYTHON = { 'ui/x.py': OPTIONAL, 'db/y.py': '' };

  // Each row is a folder of one run. 2 says that the rule could be broken unseen.
  const ROWS: [name: string, rule: object, files: Files, code: number, settings?: object][] = [
    ['an unread file inside', FORBID, { 'ui/A.vue': '' }, 2],
    ['an unread file elsewhere', FORBID, { 'far/A.vue': '', 'db/B.vue': '' }, 0],
    ['an unread file that is excluded', FORBID, { 'ui/A.vue': '' }, 0, { exclude: ['**/*.vue'] }],
    ['an accepted file', FORBID, { 'ui/A.vue': '' }, 0, { allowUnread: ['ui/*.vue'] }],
    [
      'a file beside an accepted one',
      FORBID,
      { 'ui/A.vue': '', 'ui/B.mdx': '' },
      2,
      { allowUnread: ['ui/*.vue'] },
    ],
    ['all accepted', FORBID, { 'ui/A.vue': '' }, 0, { allowUnread: true }],
    ['a rule about unread files alone', { from: ['**/*.vue'], forbid: ['db'] }, { 'A.vue': '' }, 2],
    ['a forbidden component', FORBID, { 'ui/a.ts': "import '../db/B.vue'", 'db/B.vue': '' }, 2],
    ['an allowed component', FORBID, { 'ui/a.ts': "import '../far/B.vue'", 'far/B.vue': '' }, 0],
    [
      'a chain through that component',
      TRANSITIVE,
      { 'ui/a.ts': "import '../far/B.vue'", 'far/B.vue': '' },
      2,
    ],
    ['a forbidden asset', FORBID, { 'ui/a.ts': "import '../db/b.css'", 'db/b.css': '' }, 2],
    ['an allowed asset', TRANSITIVE, { 'ui/a.ts': "import './a.css'", 'ui/a.css': '' }, 0],
    ['an import of nothing', FORBID, { 'ui/a.ts': "import './made'" }, 2],
    ['an import of a package', FORBID, { 'ui/a.ts': "import 'b'" }, 0],
    ['an import from outside the fixture', FORBID, { 'ui/a.ts': "import '../../db/b'" }, 0],
    [
      'an ignored type',
      { ...FORBID, ignoreTypeOnly: true },
      { 'ui/a.ts': "import type {} from './made'" },
      0,
    ],
    ['an alias', FORBID, { 'ui/a.ts': "import '@/db/b'" }, 2],
    ['a glob over the forbidden', FORBID, { 'ui/a.ts': "import.meta.glob('../*/*.ts')" }, 2],
    ['a glob beside it', FORBID, { 'ui/a.ts': "import.meta.glob('../far/*.ts')" }, 0],
    ['a context over it', FORBID, { 'ui/a.ts': "require.context('..')" }, 2],
    ['a missing config inside', FORBID, { 'ui/tsconfig.json': { extends: './gone.json' } }, 2],
    ['a missing config elsewhere', FORBID, { 'far/tsconfig.json': { extends: './gone.json' } }, 0],
    ['a spot on a chain', TRANSITIVE, { ...THROUGH, 'mid/c.ts': "import './made'" }, 2],
    ['the same, if chains do not count', FORBID, { ...THROUGH, 'mid/c.ts': "import './made'" }, 0],
    ['a spot off the chain', TRANSITIVE, { ...THROUGH, 'far/d.ts': "import './made'" }, 0],
    ['a low layer', { layers: ['db', 'ui'] }, { 'ui/A.vue': '' }, 2],
    ['the top layer', { layers: ['db', 'ui'] }, { 'db/A.vue': '' }, 0],
    ['a possible cycle', { noCycles: true }, { 'ui/a.ts': "import './A.vue'", 'ui/A.vue': '' }, 2],
    ['no way back', { noCycles: true }, { 'ui/a.ts': "import './a.css'", 'ui/a.css': '' }, 0],
    ['cycles elsewhere', { noCycles: ['db', 'far'] }, { 'ui/A.vue': '' }, 0],
    ['another language on both sides', FORBID, { 'ui/x.go': '', 'db/y.go': '' }, 2],
    ['another language on one side', FORBID, { 'ui/x.go': '' }, 0],
    ['an optional import of nothing', FORBID, PYTHON, 2, { language: 'python' }],
    ['the same, ignored', { ...FORBID, ignoreOptional: true }, PYTHON, 0, { language: 'python' }],
    [
      'a compiled module',
      FORBID,
      { ...PYTHON, 'ui/x.py': 'from db import fast', 'db/__init__.py': '', 'db/fast.pyx': '' },
      2,
      { language: 'python' },
    ],
    [
      'a root that is a package',
      { from: ['**/ui/**'], forbid: ['**/db/**'] },
      { 'app/__init__.py': '', 'app/ui/x.py': 'from db import y', 'app/db/y.py': '' },
      2,
      { language: 'python' },
    ],
    ['an optional violation', FORBID, { ...PYTHON, 'db/fast.py': '' }, 1, { language: 'python' }],
    [
      'that violation, ignored',
      { ...FORBID, ignoreOptional: true },
      { ...PYTHON, 'db/fast.py': '' },
      0,
      { language: 'python' },
    ],
  ];

  test('exits 2 just where a blind spot could hide a violation', async () => {
    const root = makeFolder({ 'nx.json': {} });
    for (const [name, rule, files, , settings] of ROWS) {
      const rules = { imports: [{ name: 'rule', ...rule }], ...settings };
      writeFiles(`${root}/${name}`, { ...BASE, ...files, 'oracle.rules.json': rules });
    }
    const { results, exitCode } = await cliJson(root, ['guard']);
    const codeOf = ({ error, passed }: { error?: string; passed: boolean }) =>
      error?.includes('could hide a violation') ? 2 : (error ?? Number(!passed));
    expect(Object.fromEntries(results.map((one: never) => [one['root'], codeOf(one)]))).toEqual(
      Object.fromEntries(ROWS.map(([name, , , code]) => [name, code])),
    );
    expect(exitCode).toBe(2);
  });
});

test('a linked source could hide a violation too', async () => {
  const root = makeFolder({
    'oracle.rules.json': { layers: ['db', 'ui'] },
    'db/a.py': '',
    'ui/b.py': '',
    'c.txt': 'import db.a',
  });
  symlinkSync('../c.txt', join(root, 'ui/c.py'));
  expect(await cli(root, ['guard'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/ui\/c\.py.* symbolic link/),
  });
});

describe('a score', () => {
  const TESTS = {
    'oracle.config.json': {},
    'app.py': 'try: import fast\nexcept ImportError: pass',
    'fast.py': '',
    'other.py': '',
    'tests/test_a.py': 'import app, helper',
    'tests/helper.py': '',
  };
  const TRUE = [edge('app.py', 'fast.py'), edge('tests/test_a.py', 'app.py')];
  const HELPER = edge('tests/test_a.py', 'tests/helper.py');
  const scored = async (root: string) => (await cliJson(root, ['score'])).results[0];

  test('sets apart an edge in a blind spot, and still blames another from the same file', async () => {
    const root = makeFolder({ ...TESTS, 'inferred.json': [...TRUE, HELPER] });
    const diagnostic = {
      kind: 'unresolved-import',
      line: 1,
      message: expect.stringContaining('"pytestPaths"'),
    };
    const unjudged = [{ target: 'tests/helper.py', diagnostic }];
    expect(await scored(root)).toMatchObject({ passed: true, precision: 1, found: 2, unjudged });

    writeFiles(root, { 'inferred.json': [...TRUE, HELPER, edge('tests/test_a.py', 'other.py')] });
    expect(await scored(root)).toMatchObject({
      passed: false,
      phantoms: [{ target: 'other.py' }],
      unjudged,
    });
    writeFiles(root, { 'oracle.config.json': { pytestPaths: true } });
    expect(await scored(root)).toMatchObject({ found: 3, unjudged: [] });
  });

  test('does not call a known phantom fixed, now that it is in a blind spot', async () => {
    const phantoms = [{ source: HELPER.source, target: HELPER.target }];
    const baseline = { version: 1, tools: { inferred: { phantoms, missed: [], probes: [] } } };
    const root = makeFolder({
      ...TESTS,
      'inferred.json': [...TRUE, HELPER],
      'oracle.baseline.json': baseline,
    });
    expect(await scored(root)).toMatchObject({ passed: true, failures: [] });
  });

  test('sets apart the edges of a component, of an alias and of a glob', async () => {
    const hidden = [
      edge('A.vue', 'b.ts'),
      edge('a.ts', 'A.vue'),
      edge('a.ts', 'pages/p.ts'),
      edge('a.ts', 'src/c.ts'),
    ];
    const root = makeFolder({
      'oracle.config.json': {},
      'a.ts': "import './A.vue'; import '@/c'; import.meta.glob('./pages/*');",
      ...Object.fromEntries(['A.vue', 'b.ts', 'src/c.ts', 'pages/p.ts'].map((file) => [file, ''])),
      'inferred.json': [...hidden, edge('a.ts', 'b.ts')],
    });
    const { unjudged, phantoms } = await scored(root);
    expect([pairs(unjudged), pairs(phantoms)]).toEqual([pairs(hidden), ['a.ts -> b.ts']]);
  });

  test('can leave out the optional imports, and no others', async () => {
    const tools = { tools: { mine: { ignoreProvenance: ['optional'] } } };
    const root = makeFolder({
      ...TESTS,
      'nx.json': {},
      'oracle.tools.json': tools,
      'inferred.json': [],
    });
    expect(pairs((await scored(root)).missed)).toEqual(['tests/test_a.py -> app.py']);
  });
});
