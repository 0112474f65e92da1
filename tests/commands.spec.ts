import { join, relative } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cli, cliJson, git, makeRepository, PYTHON } from './support/commands.js';
import {
  edge,
  exists,
  list,
  makeFolder,
  pairs,
  read,
  readJson,
  REPOSITORY,
  snapshot,
  under,
  writeFiles,
  type Files,
} from './support/folders.js';

const APP = { 'oracle.config.json': {}, 'a.py': '\nimport b\n', 'b.py': '', 'c.py': '' };
const workspace = (files: Files = {}) =>
  makeFolder({ 'nx.json': {}, ...under('fixtures/app', { ...APP, ...files }) });
const ABSENT = { PYTHON_FIXTURE_ORACLE_INTERPRETER: 'no-such-python' };

describe('graph', () => {
  test('prints graph.json for a folder with no config, and writes nothing', async () => {
    const root = makeFolder({ 'a.py': 'import b', 'b.py': '' });
    const sites = [{ line: 1, container: null, provenance: 'module-import' }];
    const edges = [{ ...edge('a.py', 'b.py'), provenance: 'module-import', sites }];
    const graph = {
      version: 1,
      language: 'python',
      files: ['a.py', 'b.py'],
      edges,
      diagnostics: [],
    };
    expect((await cli(root, ['graph', '.'])).stdout).toBe(`${JSON.stringify(graph, null, 2)}\n`);
    expect(JSON.parse((await cli(root, ['graph', '.', '--format', 'map'])).stdout)).toEqual({
      'a.py': ['b.py'],
      'b.py': [],
    });
    expect(list(root)).toEqual(['a.py', 'b.py']);
  });

  test('a name that looks local gets the file that was meant and the setting to add', async () => {
    const root = makeFolder({ 'scripts/run.py': 'import helper', 'scripts/helper.py': '' });
    const { diagnostics } = await cliJson(root, ['graph', '.']);
    expect(diagnostics[0].message).toMatch(
      /scripts\/helper\.py.*"entryPoints".*"scripts" to "packageRoots"/,
    );
  });

  test("the workspace's defaults apply, and a fixture's own config wins", async () => {
    const root = workspace({ 'c.py': 'import b' });
    writeFiles(root, {
      'oracle.defaults.json': { exclude: ['c.py'], packageRoots: ['elsewhere', '.'] },
    });
    expect((await cliJson(root, ['graph', 'fixtures/app'])).files).toEqual(['a.py', 'b.py']);
    writeFiles(root, { 'fixtures/app/oracle.config.json': { exclude: ['a.py'] } });
    expect(pairs((await cliJson(root, ['graph', 'fixtures/app'])).edges)).toEqual(['c.py -> b.py']);
  });
});

describe('generate', () => {
  test('reports which manual edges are derived, and overrides that no longer apply', async () => {
    const root = workspace({
      '.conf/app.ini': '',
      'c.py': 'import a, b',
      'oracle.overrides.json': {
        manualEdges: [
          edge('a.py', 'b.py'),
          edge('a.py', '.conf/app.ini', 'reads'),
          edge('a.py', 'B.py'),
        ],
        suppressedEdges: [edge('c.py', 'a.py'), edge('c.py', 'b.py', 'uses')],
      },
    });
    const { stdout, stderr, exitCode } = await cli(root, ['generate']);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/not derived: a\.py → \.conf\/app\.ini/);
    expect(stdout).toMatch(/now derived by the oracle.*a\.py → b\.py/);
    expect(stderr).toMatch(/B\.py does not exist/);
    expect(stderr).toMatch(/matches nothing: that edge's relation is "imports"/);
    const { edges } = readJson(root, '.oracle/app/oracle/graph.json');
    expect(pairs(edges)).toEqual(['a.py -> .conf/app.ini', 'a.py -> b.py', 'c.py -> b.py']);
    expect(edges[0]).toMatchObject({ provenance: 'manual', sites: [] });
  });

  test('a bad fixture fails alone, and leaves no old output', async () => {
    const root = writeFiles(workspace(), under('fixtures/other', APP));
    await cli(root, ['generate']);
    writeFiles(root, { 'fixtures/app/oracle.config.json': { packageRoot: ['.'] } });
    const { results, exitCode, stderr } = await cliJson(root, ['generate']);
    expect([exitCode, results[0].status, results[1].status]).toEqual([2, 'failed', 'generated']);
    expect(stderr).toContain(
      'fixtures/app/oracle.config.json:1:2: unknown key "packageRoot". Did you mean "packageRoots"?',
    );
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(list(root, '.oracle/app/oracle')).toEqual([]);
    expect(list(root, '.oracle/other/oracle')).toEqual(['edges.json', 'graph.json']);
  });

  test('selecting no fixture is an error', async () => {
    const root = workspace();
    expect((await cli(makeFolder(), ['check'])).exitCode).toBe(2);
    expect((await cli(root, ['check', '--fixture', 'ap'])).stderr).toMatch(/Did you mean "app"/);
    expect((await cli(root, ['check', '--lang', 'pyhton'])).stderr).toMatch(
      /Did you mean "python"/,
    );
  });
});

describe('check and update', () => {
  test('drift fails with its lines, and update accepts it', async () => {
    const root = workspace({ 'expected.json': [edge('a.py', 'c.py')] });
    const drifted = await cli(root, ['check']);
    expect(drifted.exitCode).toBe(1);
    expect(drifted.stdout.split('\n')).toEqual([
      'app: expected.json is out of date',
      '  + a.py → b.py   imports, line 2, module-import',
      '  - a.py → c.py   imports',
      'To accept this, run: fixture-oracle update fixtures/app',
      '',
    ]);
    expect(read(root, '.oracle/app/oracle-check/diff.md')).toContain('+ a.py → b.py');
    expect((await cli(root, ['update'])).exitCode).toBe(0);
    expect(read(root, 'fixtures/app/expected.json')).toBe(
      read(root, '.oracle/app/oracle/edges.json'),
    );
    expect(read(root, '.oracle/app/oracle-update/diff.md')).toContain('- a.py → c.py');
    expect((await cli(root, ['check'])).exitCode).toBe(0);
  });

  test('order is not drift, but a relation is, and so is a missing file', async () => {
    const codeFor = async (files: Files) => (await cli(workspace(files), ['check'])).exitCode;
    const both = { 'c.py': 'import b' };
    expect(
      await codeFor({ ...both, 'expected.json': [edge('c.py', 'b.py'), edge('a.py', 'b.py')] }),
    ).toBe(0);
    expect(await codeFor({ 'expected.json': [edge('a.py', 'b.py', 'uses')] })).toBe(1);
    expect(await codeFor({ 'a.py': '' })).toBe(1);
  });

  test('update replaces a conflicted file, and keeps one that it cannot read', async () => {
    const conflicted = workspace({
      'expected.json': '<<<<<<< ours\n[]\n=======\n[]\n>>>>>>> theirs\n',
    });
    expect((await cli(conflicted, ['update'])).stderr).toMatch(/conflict markers/);
    expect(readJson(conflicted, 'fixtures/app/expected.json')).toEqual([edge('a.py', 'b.py')]);
    const broken = workspace({ 'expected.json': '[{"source": "mine' });
    expect((await cli(broken, ['update'])).exitCode).toBe(2);
    expect(read(broken, 'fixtures/app/expected.json')).toBe('[{"source": "mine');
  });
});

describe('with no interpreter', () => {
  test.each(['generate', 'check', 'update'])('%s skips, unless it is strict', async (command) => {
    const root = workspace({ 'expected.json': '[ ]' });
    await cli(root, ['generate']);
    const { stdout, stderr, exitCode } = await cli(root, [command], ABSENT);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining('skipped')]);
    expect(stderr).toMatch(/no-such-python.*Install Python 3\.9 or later/);
    expect(list(root, '.oracle/app/oracle')).toEqual(['skipped.json']);
    expect((await cli(root, [command, '--strict'], ABSENT)).exitCode).toBe(2);
    expect((await cli(root, [command], { ...ABSENT, CI: 'true' })).exitCode).toBe(2);
    expect((await cli(root, [command], { ...ABSENT, CI: 'false' })).exitCode).toBe(0);
    expect((await cli(root, [command, '--no-strict'], { ...ABSENT, CI: '1' })).exitCode).toBe(0);
    expect(read(root, 'fixtures/app/expected.json')).toBe('[ ]');
  });

  test('graph fails', async () => {
    expect((await cli(workspace(), ['graph', 'fixtures/app'], ABSENT)).exitCode).toBe(2);
  });
});

describe('init', () => {
  const theirs = () =>
    makeFolder({
      'nx.json': {},
      'my [one]/a.py': 'import b',
      'my [one]/b.py': '',
      'my [one]/page.html': '',
      'my [one]/expected.json': [edge('a.py', 'b.py'), edge('a.py', 'page.html', 'renders')],
      'my [one]/oracle.overrides.json': '{\n  // mine\n  "manualEdges": [],\n}\n',
      'two/a.py': '',
    });

  test('a dry run lists what cannot be derived, and writes nothing', async () => {
    const root = theirs();
    const before = snapshot(root);
    const { stdout } = await cli(root, ['init', 'my [one]', 'two', '--dry-run', '--keep-manual']);
    expect(stdout).toMatch(/would write two\/oracle\.config\.json/);
    expect(stdout).toMatch(/cannot derive 1 edge.*\n.*a\.py → page\.html \(renders\)/);
    expect(snapshot(root)).toEqual(before);
  });

  test('--keep-manual makes check pass, keeps comments, and is safe to run twice', async () => {
    const root = theirs();
    await makeRepository(root);
    const args = ['init', 'my [one]', 'two', '--keep-manual'];
    expect((await cli(root, args)).exitCode).toBe(0);
    const after = snapshot(root);
    await cli(root, args);
    expect(snapshot(root)).toEqual(after);
    expect(read(root, 'my [one]/oracle.overrides.json')).toContain('// mine');
    expect((await cli(root, ['check', 'my [one]'])).exitCode).toBe(0);
    expect(await git(root, 'check-attr', 'eol', 'my [one]/a.py', 'nx.json')).toMatch(
      /eol: lf\n.*eol: unspecified/,
    );
    expect(await git(root, 'status', '--short')).not.toContain('.oracle');
  });

  test('without --keep-manual no override is made', async () => {
    const root = theirs();
    await cli(root, ['init', 'my [one]']);
    expect(exists(root, 'my [one]/oracle.config.json')).toBe(true);
    expect((await cli(root, ['check'])).exitCode).toBe(1);
  });
});

test('doctor flags CRLF, unless git is told to keep the bytes', async () => {
  const root = workspace({ 'a.py': 'import b\r\n' });
  await makeRepository(root);
  expect(await cli(root, ['doctor'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/CRLF.*a\.py/),
  });
  writeFiles(root, { '.gitattributes': 'a.py -text\n' });
  expect((await cli(root, ['doctor'])).exitCode).toBe(0);
});

test('every command has help with an example, and bad usage exits 2', async () => {
  const root = makeFolder();
  const { stdout } = await cli(root, ['--help']);
  const names = [
    ...stdout
      .split('Commands:')[1]
      .split('Exit codes')[0]
      .matchAll(/^ {2}([a-z-]+) /gm),
  ].map((match) => match[1]);
  expect(names).toEqual(
    expect.arrayContaining(['graph', 'init', 'generate', 'check', 'update', 'doctor']),
  );
  for (const name of names.filter((one) => one !== 'help')) {
    expect((await cli(root, [name, '--help'])).stdout).toContain(
      `Example:\n  fixture-oracle ${name}`,
    );
  }
  for (const args of [[], ['graph'], ['chek'], ['graph', '.', '--format', 'svg']]) {
    expect((await cli(root, args)).exitCode).toBe(2);
  }
});

const RUN_AND_LIST_LOADS = `
import atexit, os, runpy, sys
files = lambda: [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
atexit.register(lambda: print(*files(), sep="\\n", file=sys.stderr))
sys.argv, sys.path[0] = sys.argv[1:], os.path.dirname(sys.argv[1])
runpy.run_path(sys.argv[0], run_name="__main__")
`;

test.each([
  ['basics', 'main.py', 'Total: GBP 10.20'],
  ['pipeline', 'src/main.py', 'south: 11.0'],
  ['plugins', 'main.py', '[PLEASE QUIET]'],
])(
  'the fixture %s runs, and an edge leads to each module that it loads',
  async (name, script, output) => {
    const root = join(REPOSITORY, 'fixtures/python', name);
    const { stdout, stderr } = await execa(PYTHON, [
      '-B',
      '-c',
      RUN_AND_LIST_LOADS,
      join(root, script),
    ]);
    expect(stdout).toContain(output);

    // The packages above a module are loaded with it, and are no edges by default.
    const loaded = stderr
      .split('\n')
      .filter((path) => path.startsWith(root) && !path.endsWith('__init__.py'))
      .map((path) => relative(root, path));
    const { edges } = await cliJson(root, ['graph', '.']);
    expect(loaded.length).toBeGreaterThan(1);
    expect(edges.map(({ target }: { target: string }) => target)).toEqual(
      expect.arrayContaining(loaded),
    );
  },
);

test('a name does not depend on what is selected', async () => {
  const root = makeFolder({ 'nx.json': {}, ...under('x-y', APP), ...under('x/y', APP) });
  const nameOf = async (...dirs: string[]) =>
    (await cliJson(root, ['generate', ...dirs])).results.at(-1).fixture;
  expect([await nameOf('x/y'), await nameOf('x-y')]).toEqual([await nameOf(), 'x-y']);
  expect(await nameOf()).not.toBe('x-y');
});

test('a language that loses the count is named, and so is a file name that cannot be stored', async () => {
  const mixed = await cli(makeFolder({ 'a.py': '', 'b.js': '', 'c.js': '' }), ['graph', '.']);
  expect(mixed.stderr).toMatch(/leaves out 1 python file such as a\.py/);
  expect((await cli(makeFolder({ 'x\\y.py': '' }), ['graph', '.'])).stderr).toMatch(/a backslash/);
});
