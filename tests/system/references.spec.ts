import { join } from 'node:path';
import { fromBinary } from '@bufbuild/protobuf';
import { IndexSchema, PositionEncoding, SymbolRole } from '@c4312/scip/scip_pb.js';
import { describe, expect, test } from '@jest/globals';
import { generateFixtureReferences, mergeOracleTexts } from '../../tools/api/index.js';
import { cli, cliJson, PYTHON, wrapPython } from '../support/commands.js';
import {
  exists,
  list,
  makeFolder,
  read,
  readJson,
  writeFiles,
  type Files,
} from '../support/folders.js';
import { markCase, readMarkedCases, sourcesOf } from '../support/marked.js';
import { findPython, NEWEST, OLDEST } from '../support/pythons.js';
import { referencesOfAll } from '../support/references.js';

const BOX = 'class Box:\n    def open(self): ...\n    def save(self): ...\n';
const MAIN =
  'from app import Box\ndef run(other):\n    box = Box()\n    box.open()\n    print("😀", other.save())\n';
const APP = {
  'nx.json': {},
  'oracle.config.json': { references: true },
  'app/__init__.py': 'from .box import Box\n',
  'app/box.py': BOX,
  'main.py': MAIN,
};
const EXPECTED = 'expected.references.txt';
const OPEN = 'main.py#run: call open -> app/box.py#Box.open\n';

const referencesIn = (files: Files, ...args: string[]) =>
  cliJson(makeFolder(files), ['references', '.', ...args]);

async function reviewed(more: Files = {}) {
  const root = makeFolder({ ...APP, ...more });
  expect(await cli(root, ['update'])).toMatchObject({ exitCode: 0, stderr: '' });
  return root;
}

test.each([OLDEST, NEWEST])('the cases give their answers on Python %s', async (version) => {
  const cases = readMarkedCases('python').filter(
    (one) => one.oldestMinor <= Number(version.slice(2)),
  );
  const referencesOf = await referencesOfAll(
    Object.fromEntries(cases.map((one) => [one.name, sourcesOf(one)])),
    ['--python', await findPython(version)],
  );
  for (const one of cases) expect(markCase(one, referencesOf(one.name))).toBe(one.text);
});

describe('the command', () => {
  test('it prints what the target writes and the library returns, with or without the cache', async () => {
    const root = await reviewed();
    const { stdout } = await cli(root, ['references', '.']);
    expect(stdout).toBe(read(root, '.oracle/root/oracle/references.json'));
    expect(stdout).toBe((await cli(makeFolder(APP), ['references', '.', '--no-cache'])).stdout);
    const found = await generateFixtureReferences({ fixtureRoot: root, interpreter: PYTHON });
    expect(found).toEqual(JSON.parse(stdout));
    const at = (line: number, column: number) => ({ file: 'main.py', line, column });
    expect(found.definitions).toContainEqual({
      ...{ id: 'app/box.py#Box.open', name: 'Box.open', kind: 'method' },
      ...{ file: 'app/box.py', line: 2, column: 9 },
    });
    expect(found.references).toContainEqual({
      ...{ ...at(3, 11), name: 'Box', container: 'run', role: 'call', basis: 'compiler' },
      targets: ['app/box.py#Box'],
      via: [
        { ...at(1, 17), name: 'Box' },
        { file: 'app/__init__.py', line: 1, column: 18, name: 'Box' },
      ],
    });
    expect(found.external).toEqual([{ ...at(5, 5), name: 'print' }]);
    expect(found.unknown).toEqual([{ ...at(5, 22), name: 'save', reason: 'receiver' }]);
  });

  test.each([
    [
      '.\\main.py:3:13',
      0,
      /Box \(call\) is resolved\n.*main\.py:1:17\n.*__init__\.py:1:18\n.*class Box, at app\/box\.py:1:7/,
    ],
    ['main.py:5:22', 0, /save \(call\) is unknown: it is a member/],
    ['main.py:5:5', 0, /print \(call\) is external/],
    ['app/box.py:2:12', 0, /open defines the method app\/box\.py#Box\.open/],
    [
      'main.py:3:14',
      2,
      /no name at main\.py:3:14\. That line has box at column 5, Box at column 11/,
    ],
    ['mian.py:1:1', 2, /Did you mean "main\.py"/],
    ['main.py:3', 2, /Expected FILE:LINE:COLUMN/],
  ])('--at %s exits %i', async (at, exitCode, output) => {
    const result = await cli(makeFolder(APP), ['references', '.', '--at', at], {}, { all: true });
    expect(result).toMatchObject({ exitCode, all: expect.stringMatching(output) });
  });

  test('a SCIP index has each reference, at the code points that it declares', async () => {
    const files = { ...APP, 'a b.py': 'from app import Box\n"😀", Box.open\n' };
    const { stdout } = await cli(
      makeFolder(files),
      ['references', '.', '--format', 'scip'],
      {},
      { encoding: 'buffer' },
    );
    const { documents, metadata } = fromBinary(IndexSchema, stdout as unknown as Uint8Array);
    const [user, , box] = documents;
    const symbol = 'fixture-oracle . . . `app/box.py`/`Box.open`().';
    expect(metadata?.toolInfo?.name).toBe('nx-fixture-oracle');
    expect(user.positionEncoding).toBe(PositionEncoding.UTF32CodeUnitOffsetFromLineStart);
    expect(user.occurrences.at(-1)).toMatchObject({ range: [1, 9, 13], symbol });
    expect(box.occurrences.filter((one) => one.symbol === symbol)).toMatchObject([
      { range: [1, 8, 12], symbolRoles: SymbolRole.Definition },
    ]);
  });

  test('an edit parses that file alone, and changes the answers in the others', async () => {
    const root = makeFolder(APP);
    const log = join(makeFolder(), 'requests');
    const python = wrapPython(
      join(makeFolder(), 'python'),
      `tee -a ${log} | '${PYTHON}' "$@"; exit`,
    );
    const env = { FIXTURE_ORACLE_CACHE_DIR: makeFolder() };
    await cli(root, ['graph', '.'], env);
    await cli(root, ['references', '.'], env);
    writeFiles(root, { 'app/box.py': BOX.replace('open', 'shut') });
    const { unknown } = await cliJson(root, ['references', '.', '--python', python], env);
    expect(unknown).toMatchObject([{ name: 'open', reason: 'member' }, { name: 'save' }]);
    expect(read(log).match(/\w+\.py(?=","isPackage)/g)).toEqual(['box.py']);
  });

  test('a fixture that does not ask for references has none, and the same graph', async () => {
    const plain = await reviewed({ 'oracle.config.json': {} });
    const graph = '.oracle/root/oracle/graph.json';
    expect(list(plain, '.oracle/root/oracle')).toEqual(['edges.json', 'graph.json']);
    expect(exists(plain, EXPECTED)).toBe(false);
    expect(read(plain, graph)).toBe(read(await reviewed(), graph));
  });

  test('init asks for them, and a language that has none says so unless the defaults asked', async () => {
    const root = makeFolder({ 'nx.json': {}, 'one/a.py': '', 'two/expected.json': [] });
    await cli(root, ['init', 'one']);
    await cli(root, ['init', 'two', '--lang', 'manual']);
    expect(readJson(root, 'one/oracle.config.json').references).toBe(true);
    writeFiles(root, { 'oracle.defaults.json': { references: true } });
    expect((await cli(root, ['generate', 'two'])).exitCode).toBe(0);
    expect((await cli(root, ['references', 'two'])).stderr).toMatch(/manual gives edges alone/);
    writeFiles(root, { 'two/oracle.config.json': { language: 'manual', references: true } });
    expect((await cli(root, ['generate', 'two'])).stderr).toMatch(
      /references: the language manual/,
    );
  });
});

describe('bad input', () => {
  const numbered = (length: number, make: (index: number) => string) =>
    Array.from({ length }, (_, index) => make(index));

  test('a syntax error fails as it does for the graph, unless it is allowed', async () => {
    const files = { 'a.py': 'from b import c\n', 'b.py': 'def c(:\n' };
    expect(await referencesIn(files)).toMatchObject({
      exitCode: 2,
      error: expect.stringMatching(/b\.py:1/),
    });
    expect(
      await referencesIn({ ...files, 'oracle.config.json': { allowUnparsed: ['b.py'] } }),
    ).toMatchObject({
      unknown: [{ reason: 'excluded' }, { reason: 'excluded' }],
      diagnostics: [{ kind: 'unparsed' }],
    });
  });

  test.each<[string, Files]>([
    [
      're-exports',
      Object.fromEntries(
        numbered(1500, String).map((at) => [
          `m${at}.py`,
          at === '1499' ? 'x = 1' : `from m${Number(at) + 1} import x`,
        ]),
      ),
    ],
    [
      'star imports',
      Object.fromEntries(
        numbered(1500, String).map((at) => [
          `m${at}.py`,
          at === '1499' ? 'x = 1' : `from m${Number(at) + 1} import *\n${at === '0' ? 'x' : ''}`,
        ]),
      ),
    ],
    [
      'bases',
      {
        'a.py': `class C0:\n  x = 1\n${numbered(3000, (at) => `class C${at + 1}(C${at}): ...\n`).join('')}C3000.x`,
      },
    ],
    [
      'aliases',
      {
        'a.py': `def f(): v5000.x\nclass v0:\n  x = 1\n${numbered(5000, (at) => `v${at + 1} = v${at}\n`).join('')}`,
      },
    ],
    ['members', { 'a.py': `import a\na${'.a'.repeat(900)}.x` }],
  ])('a very long chain of %s ends with unknown', async (_, files) => {
    const { exitCode, unknown } = await referencesIn(files);
    expect([exitCode, unknown.some(({ name }: { name: string }) => name === 'x')]).toEqual([
      0,
      true,
    ]);
  });

  test('a very deep expression is read, or refused with its cause', async () => {
    const sum = (length: number) => ({ 'a.py': `x = 1\nx${' + x'.repeat(length)}\n` });
    expect((await referencesIn(sum(1000))).references).toHaveLength(1001);
    expect((await referencesIn(sum(200_000))).error).toMatch(/a\.py:1: too deeply nested/);
  });

  test('a file whose names are not read gives a warning', async () => {
    expect((await referencesIn({ 'a.py': 'nonlocal x\n' })).stderr).toMatch(
      /a\.py:1.*cannot compile/,
    );
  });
});

describe('check and update', () => {
  test('the file has no locals and no lines, and a name that changes its target fails the check', async () => {
    const root = await reviewed();
    expect(read(root, EXPECTED)).toContain(OPEN);
    expect(read(root, EXPECTED)).not.toMatch(/\d|read box|other/);
    writeFiles(root, {
      'main.py': `\n\n${MAIN}    again = box\n`,
      'app/box.py': `# moved\n${BOX}`,
    });
    expect((await cli(root, ['check'])).exitCode).toBe(0);

    writeFiles(root, { 'app/box.py': `${BOX}    def open(self): ...\n` });
    const { exitCode, stdout } = await cli(root, ['check']);
    expect([exitCode, stdout]).toEqual([
      1,
      `root: ${EXPECTED} is out of date\n  + ${OPEN.trim()}~2\n  - ${OPEN}To accept this, run: fixture-oracle update .\n`,
    ]);
    expect(read(root, '.oracle/root/oracle-check/diff.md')).toContain(`- ${OPEN}`);
    expect((await cli(root, ['update'])).stdout).toMatch(`root: wrote ${EXPECTED}`);
    expect((await cli(root, ['check'])).exitCode).toBe(0);
  });

  test("the locals of a callback are left out, and another function's parameter is not", async () => {
    const root = makeFolder({
      'nx.json': {},
      'oracle.defaults.json': { references: true },
      'ts/oracle.config.json': {},
      'ts/a.ts': '[1].map((one) => { const o = { p: one }; return o.p; });',
      'py/oracle.config.json': {},
      'py/a.py': 'def f(size): return size\nf(size=1)\n',
    });
    await cli(root, ['update']);
    expect(read(root, 'ts', EXPECTED)).toBe('');
    expect(read(root, 'py', EXPECTED)).toBe(
      'a.py: call f -> a.py#f\na.py: read size -> a.py#f.size\n',
    );
  });

  test('a file that was never written fails, and one that is no longer compared warns', async () => {
    const root = await reviewed({ 'oracle.config.json': {} });
    writeFiles(root, { 'oracle.config.json': { references: true } });
    expect(await cli(root, ['check'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/txt is missing/),
    });
    writeFiles(root, { 'oracle.config.json': {}, [EXPECTED]: OPEN });
    expect((await cli(root, ['check'])).stderr).toMatch(/txt is not compared/);
  });

  test('the file may be saved in other ways, and what cannot be read is kept', async () => {
    const root = await reviewed();
    const clean = read(root, EXPECTED);
    const lines = clean.replaceAll('/', '\\').replaceAll(' -> ', '\t->  ').split('\n').reverse();
    writeFiles(root, { [EXPECTED]: `\uFEFF# Reviewed.\r\n${lines.join(' \r\n')}` });
    expect((await cli(root, ['check'])).exitCode).toBe(0);
    writeFiles(root, { [EXPECTED]: `${OPEN}my notes\n` });
    expect(await cli(root, ['update'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/txt:2: expected a reference/),
    });
    expect(read(root, EXPECTED)).toMatch('my notes');
    writeFiles(root, { [EXPECTED]: `<<<<<<< ours\n${clean}=======\n>>>>>>> theirs\n` });
    expect((await cli(root, ['check'])).exitCode).toBe(2);
    expect((await cli(root, ['update'])).stderr).toMatch(/conflict markers/);
    expect(read(root, EXPECTED)).toBe(clean);
  });

  test('the merge driver keeps the changes of both sides', async () => {
    const text = (...names: string[]) =>
      names.map((name) => `a.py: call ${name} -> b.py#${name}\n`).join('');
    const sides = { base: text('a', 'c'), ours: text('a', 'b', 'c'), theirs: text('bb', 'c') };
    expect(await mergeOracleTexts(`x/${EXPECTED}`, sides)).toEqual({
      text: text('b', 'bb', 'c'),
      conflicts: 0,
    });

    const overrides = (...names: string[]) =>
      JSON.stringify({
        manualReferences: names.map((name) => ({ file: 'a.py', name, target: 'b.py' })),
      });
    const merged = await mergeOracleTexts('oracle.overrides.json', {
      base: overrides(),
      ours: overrides('x'),
      theirs: overrides('y'),
    });
    expect(JSON.parse(merged.text)).toEqual(JSON.parse(overrides('x', 'y')));
  });
});

describe('overrides', () => {
  const save = {
    file: '.\\main.py',
    container: 'run',
    name: 'save',
    target: 'app\\box.py#Box.save',
  };
  const open = { file: 'main.py', container: 'run', name: 'open' };

  test('they add a reference, and suppress one', async () => {
    const root = await reviewed({
      'oracle.overrides.json': { manualReferences: [save], suppressedReferences: [open] },
    });
    expect(read(root, EXPECTED)).toContain(
      'main.py#run: call save -> app/box.py#Box.save (manual)\n',
    );
    expect(readJson(root, '.oracle/root/oracle/references.json').unknown).toMatchObject([
      { name: 'open', reason: 'suppressed' },
    ]);
  });

  test.each([
    [{ ...save, container: undefined }, /matches nothing: that name is used in "run"/],
    [{ ...save, target: 'app/box.py#Box.safe' }, /left out.*Did you mean "app\/box\.py#Box\.save"/],
    [{ ...save, ...open }, /changes nothing: the oracle resolves that name/],
    [{ ...save, file: 'gone.py' }, /the names of gone\.py are not read/],
  ])('one that does nothing gives a warning: %j', async (entry, warning) => {
    const { stderr, references } = await referencesIn({
      ...APP,
      'oracle.overrides.json': { manualReferences: [entry] },
    });
    expect(stderr).toMatch(warning);
    expect(references.filter(({ basis }: { basis: string }) => basis !== 'compiler')).toEqual([]);
  });
});
