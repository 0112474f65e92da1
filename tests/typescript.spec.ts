import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import { execa } from 'execa';
import { generateTypeScriptFixtureGraph } from '../tools/api/index.js';
import { readCases, runCases } from './support/cases.js';
import { cli, cliJson } from './support/commands.js';
import { makeFolder, pairs, REPOSITORY, snapshot, under } from './support/folders.js';

const cases = readCases('typescript');
let run: Awaited<ReturnType<typeof runCases>>;

beforeAll(async () => {
  run = await runCases(cases, ['--python', 'no-such-python']);
});

test.each(cases)('$name: $about', (one) => {
  expect(run.answerOf(one)).toEqual(one.answer);
});

test('a site names its enclosing class and function', async () => {
  const source =
    'class Box {\n  open = () => import("./b");\n}\nconst go = function () { require("./b"); };\n';
  const [edge] = await generateTypeScriptFixtureGraph({
    fixtureRoot: makeFolder({ 'a.ts': source, 'b.ts': '' }),
  });
  expect(edge.sites.map(({ line, container }) => [line, container])).toEqual([
    [2, 'Box.open'],
    [4, 'go'],
  ]);
});

test('a config may be extended from outside the fixture, or from a package, or be named', async () => {
  const aliased = (target: string) => ({
    compilerOptions: { paths: { alias: [`\${configDir}/${target}`] } },
  });
  const root = makeFolder({
    'base.json': aliased('b.ts'),
    'node_modules/shared/tsconfig.json': aliased('c.ts'),
    ...under('node_modules/app', {
      'a.ts': 'import "alias"',
      'b.ts': '',
      'c.ts': '',
      'tsconfig.json': { extends: '../../base.json' },
      'other.json': { extends: 'shared' },
    }),
  });
  const fixtureRoot = join(root, 'node_modules/app');
  expect(pairs(await generateTypeScriptFixtureGraph({ fixtureRoot }))).toEqual(['a.ts -> b.ts']);
  expect(
    pairs(await generateTypeScriptFixtureGraph({ fixtureRoot, tsconfig: 'other.json' })),
  ).toEqual(['a.ts -> c.ts']);
});

test.each([
  [
    'a config that is cut short',
    { 'tsconfig.json': '{\n"compilerOptions": {' },
    /tsconfig\.json:2: /,
  ],
  [
    'a config that extends itself',
    { 'tsconfig.json': { extends: './tsconfig.json' } },
    /Circularity/,
  ],
  [
    'a broken config in a subfolder',
    { 'old/tsconfig.json': '{', 'old/b.ts': '' },
    /add "old\/\*\*" to "exclude"/,
  ],
  [
    'a null among the references',
    { 'tsconfig.json': { references: [null] } },
    /tsconfig\.json: the compiler cannot read it/,
  ],
  [
    'a named config that is not there',
    { 'oracle.config.json': { tsconfig: 'gone.json' } },
    /there is no file "gone\.json"/,
  ],
  ['endless nesting', { 'deep.ts': '('.repeat(50_000) }, /deep\.ts:1: too deeply nested/],
])('%s is refused with its cause', async (_, files, message) => {
  expect(await cli(makeFolder({ 'a.ts': '', ...files }), ['graph', '.'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});

test('a long chain of operators or of imports needs no deep stack', async () => {
  const chain = Array.from({ length: 3000 }, (_, index) => [
    `m${index}.ts`,
    `import './m${index + 1}';`,
  ]);
  const root = makeFolder({
    ...Object.fromEntries(chain),
    'calls.ts': `import { a } from './m0'; a${'.b()'.repeat(390)}; ${'if (a) {} else '.repeat(790)};`,
    'long.js': `require('./m0')${' + 1'.repeat(20_000)}`,
  });
  expect((await cliJson(root, ['graph', '.'])).edges).toHaveLength(3001);
});

test('a file that is too deep for the checker is read by its syntax, and says so', async () => {
  const head = "import { a } from './b'; import type { C } from './c'; require('./d');";
  const root = makeFolder({
    'a.ts': `${head} a${'.b()'.repeat(3000)}`,
    'b.ts': '',
    'c.ts': '',
    'd.ts': '',
  });
  expect(await cliJson(root, ['graph', '.'])).toMatchObject({
    edges: ['imports', 'uses', 'imports'].map((relation) => ({ relation })),
    diagnostics: [{ kind: 'too-deep', file: 'a.ts' }],
  });
});

test('a Python fixture never loads the compiler, and the command never loads Nx', async () => {
  const report = 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")))';
  const env = { NODE_OPTIONS: `--require ${join(makeFolder({ 'spy.cjs': report }), 'spy.cjs')}` };
  const loaded = async (files: Record<string, string>) =>
    (await cli(makeFolder(files), ['graph', '.'], env)).stderr;
  expect(await loaded({ 'a.py': '', 'b.py': '', 'static.js': '' })).not.toMatch(/node_modules/);
  expect(await loaded({ 'a.ts': '' })).toMatch(/node_modules\/typescript\/lib/);
});

test.each([
  ['basic', 'main.ts', '1972 Lichens\n1998 Tides'],
  ['layered', 'src/app/main.ts', 'Overdue: Lichens'],
])(
  'the fixture %s runs, and each import that a bundler follows is an edge',
  async (name, entry, output) => {
    // In place, the bundler would go by this repository's own config.
    const fixtureRoot = makeFolder(snapshot(join(REPOSITORY, 'fixtures/typescript', name)));
    const outfile = join(makeFolder(), 'main.mjs');
    const { metafile } = await build({
      absWorkingDir: fixtureRoot,
      entryPoints: [entry],
      bundle: true,
      format: 'esm',
      metafile: true,
      outfile,
    });
    expect((await execa(process.execPath, [outfile])).stdout).toBe(output);

    const followed = Object.entries(metafile.inputs).flatMap(([source, { imports }]) =>
      imports.filter(({ external }) => !external).map(({ path }) => ({ source, target: path })),
    );
    const edges = await generateTypeScriptFixtureGraph({ fixtureRoot });
    const loaded = edges.filter(({ provenance }) => provenance !== 'type-hint');
    expect(new Set(pairs(loaded))).toEqual(new Set(pairs(followed)));
  },
);

test('a require that is made for its own folder gives an edge, and one for another does not', async () => {
  const own = [
    'import.meta.url.toString()',
    'new URL(".", import.meta.url)',
    'new URL(import.meta.url).pathname',
    '`${import.meta.dirname}/`',
    'path.join(__dirname, "noop.js")',
    'dirname(here) + "/"',
    'here',
    'typeof __filename ? __filename : other',
  ];
  const others = [
    '__dirname',
    'new URL("..", import.meta.url)',
    'join(__dirname, "sub", "x.js")',
    '`${__dirname}/${other}`',
    'other',
    'loop',
    '"x.js"',
    '',
  ];
  const files = [...own, ...others].map((place, index) => [
    `m${index}.js`,
    `function load(other) { var loop = loop + loop; const here = fileURLToPath(import.meta.url); const made = createRequire(${place}); made('./dep.js'); }`,
  ]);
  const edges = await generateTypeScriptFixtureGraph({
    fixtureRoot: makeFolder({ ...Object.fromEntries(files), 'dep.js': '' }),
  });
  expect(pairs(edges)).toEqual(own.map((_, index) => `m${index}.js -> dep.js`));
});

test('a file keeps its own JSX runtime when another project has asked about it first', async () => {
  const asks = (from: string) => `import { A } from '${from}'; namespace N { console.log(A); }`;
  const fixtureRoot = makeFolder({
    'a/tsconfig.json': { compilerOptions: { jsx: 'preserve' } },
    'a/main.ts': asks('../b/view'),
    'b/tsconfig.json': { compilerOptions: { jsx: 'react-jsx' } },
    'b/view.tsx': `${asks('./value')} export const B = <b />;`,
    'b/value.ts': 'export const A = 1;',
  });
  const edges = await generateTypeScriptFixtureGraph({ fixtureRoot });
  expect(edges.map(({ relation }) => relation)).toEqual(['imports', 'imports']);
});

test('what follows the dot of an import type is no use of an import', async () => {
  const unused = "import { A } from './a'; type B = import('package').A;";
  const fixtureRoot = makeFolder({
    'a.ts': 'export const A = 1;',
    'by-syntax.ts': unused,
    'by-checker.ts': `${unused} if (true) { let A; }`,
  });
  const edges = await generateTypeScriptFixtureGraph({ fixtureRoot });
  expect(edges.map(({ relation }) => relation)).toEqual(['imports', 'imports']);
});
