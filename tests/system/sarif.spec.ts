import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { toSarif, type SarifFinding } from '../../libs/model/index.js';
import { cli, git, makeRepository } from '../support/commands.js';
import { edge, list, makeFolder, read, remove, under, writeFiles } from '../support/folders.js';
import { npm, Workspace } from '../support/nx.js';
import { cliSarif, readSarif } from '../support/sarif.js';
import { replant, withTool } from '../support/tools.js';

const RULES = { imports: [{ name: 'below', from: ['low.py'], forbid: ['high.py'] }] };
const CLEAN = { 'oracle.rules.json': RULES, 'low.py': '', 'high.py': '' };
const BROKEN = { ...CLEAN, 'low.py': '\nimport high\n' };
const NO_PYTHON = { PYTHON_FIXTURE_ORACLE_INTERPRETER: undefined, PATH: '' };
const workspace = (files: object) => makeFolder({ 'nx.json': {}, ...files });
const note = (pattern: RegExp) => expect.stringMatching(pattern);

describe('guard', () => {
  test('only a whole analysis has an empty list, and a skip leaves no old log', async () => {
    const root = workspace(under('app', CLEAN));
    expect(await cliSarif(root, ['guard'])).toMatchObject({
      exitCode: 0,
      isWhole: true,
      found: [],
    });
    expect(readSarif(read(root, '.oracle/app/oracle-guard/guard.sarif')).found).toEqual([]);
    expect(await cliSarif(root, ['guard'], NO_PYTHON)).toMatchObject({
      exitCode: 0,
      isWhole: false,
      found: undefined,
      notes: expect.arrayContaining([note(/^warning app: skipped/)]),
    });
    expect(list(root, '.oracle/app/oracle-guard')).toEqual(['skipped.json']);
  });

  test.each([
    ['a bad rules file', { 'oracle.rules.json': '{' }, /^error bad: .*oracle\.rules\.json/],
    [
      'a blind spot',
      { 'oracle.rules.json': { imports: [{ ...RULES.imports[0], from: ['l*.py'] }] } },
      /^error bad: 1 blind spot/,
    ],
  ])('%s in one folder fails the run, and hides no other', async (_, files, message) => {
    const root = workspace({ ...under('bad', { ...CLEAN, ...files }), ...under('good', CLEAN) });
    symlinkSync('low.py', join(root, 'bad/linked.py'));
    const failed = { exitCode: 2, isWhole: false, notes: [note(message)] };
    expect(await cliSarif(root, ['guard'])).toMatchObject({ ...failed, found: undefined });
    expect(list(root, '.oracle/bad/oracle-guard')).toEqual([]);
    writeFiles(root, under('good', BROKEN));
    expect(await cliSarif(root, ['guard'])).toMatchObject({
      ...failed,
      found: ['error below good/low.py:2'],
    });
  });

  test("paths start at the repository's root, also in a worktree and a submodule", async () => {
    const root = makeFolder(under('web #1', { 'nx.json': {}, ...under('app', BROKEN) }));
    const found = async (...path: string[]) => (await cliSarif(join(...path), ['guard'])).found;
    expect(await found(root, 'web #1')).toEqual(['error below app/low.py:2']);
    await makeRepository(root);
    const [tree, outer] = [join(makeFolder(), 'tree'), makeFolder()];
    await git(root, 'worktree', 'add', '-q', tree);
    await makeRepository(outer);
    await git(outer, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', root, 'sub');
    for (const top of [root, tree, join(outer, 'sub')])
      expect(await found(top, 'web #1/app')).toEqual(['error below web%20%231/app/low.py:2']);
    expect(await found(outer)).toEqual(['error below sub/web%20%231/app/low.py:2']);
  });

  test("the cached log is not replayed once the workspace's place has changed", async () => {
    const nx = await Workspace.create(under('app', CLEAN));
    expect((await nx.run('oracle-guard')).ran).toEqual(['app:oracle-guard']);
    const outer = makeFolder();
    remove(nx.root, '.git');
    renameSync(nx.root, join(outer, 'web'));
    const moved = Object.assign(new Workspace(join(outer, 'web')), { env: nx.env });
    // npm's links are relative.
    await npm(moved.root, 'install');
    expect((await moved.run('oracle-guard')).cached).toEqual(['app:oracle-guard']);
    await git(outer, 'init', '-q');
    expect((await moved.run('oracle-guard')).ran).toEqual(['app:oracle-guard']);
    moved.write(under('app', BROKEN));
    await moved.run('oracle-guard');
    const text = read(moved.at('.oracle/app/oracle-guard/guard.sarif'));
    expect(readSarif(text).found).toEqual(['error below web/app/low.py:2']);
    expect(text).not.toContain(outer);
  });
});

test.each([['guard'], ['check'], ['score'], ['check --wrong'], ['score --json']])(
  '%s with nothing to analyse has no results',
  async (line) => {
    expect(await cliSarif(workspace({}), line.split(' '))).toMatchObject({
      exitCode: 2,
      isWhole: false,
      found: undefined,
      notes: [note(/^error .*(No fixture|unknown option)/)],
    });
  },
);

describe('check', () => {
  const APP = {
    'oracle.config.json': { references: true },
    'a.py': 'import b\nb.go()\n',
    'b.py': 'def go(): pass\n',
    'c.py': 'def run(): pass\n',
  };

  test('a missing file, and the drift of edges and references, each have a place', async () => {
    const root = workspace(under('app', APP));
    expect(await cliSarif(root, ['check'])).toMatchObject({
      exitCode: 1,
      found: Array(2).fill('error missing-expected app/oracle.config.json:1'),
    });
    await cli(root, ['update']);
    expect(await cliSarif(root, ['check'])).toMatchObject({
      exitCode: 0,
      isWhole: true,
      found: [],
    });
    expect(await cliSarif(root, ['check'], NO_PYTHON)).toMatchObject({
      exitCode: 0,
      isWhole: false,
      found: undefined,
    });
    writeFiles(root, { 'app/a.py': '\nimport c\nc.run()\n' });
    const { exitCode, found } = await cliSarif(root, ['check']);
    expect(exitCode).toBe(1);
    expect(found).toEqual(
      expect.arrayContaining([
        'error added-edge app/a.py:2',
        'error removed-edge app/expected.json:2',
        'error added-reference app/a.py:3:3',
        'error removed-reference app/expected.references.txt:2',
      ]),
    );
  });

  test('a stale frozen edge is a finding, and a file is spelled as it is on disk', async () => {
    const step = {
      step: 's',
      action: 'a',
      surface: 'f',
      method: 'CALL',
      target: 'a.py',
      fields: [],
    };
    const edges = [{ source: 'a.py', target: 'b.py', container: null, code: 'load()' }];
    const scenario = { kind: 'imports', runs: 3, observed: 'x', trajectories: [step], edges };
    const root = workspace({
      'oracle.config.json': {},
      'oracle.frozen.json': { version: 1, scenarios: { one: scenario } },
      'expected.json': [],
      'a.py': '',
      'b.py': '',
      'e\u0301.py': 'import b',
    });
    expect(await cliSarif(root, ['check'])).toMatchObject({
      exitCode: 1,
      found: ['error stale-frozen a.py:1', 'error added-edge e%CC%81.py:1'],
    });
  });
});

describe('score', () => {
  const APP = { 'oracle.config.json': {}, 'a.py': '# c\nimport b\n', 'b.py': '', 'c.py': '' };
  const SWAP = `edges = [{ source: 'c.py', target: 'b.py' }];`;
  const PROBE =
    '[[probe]]\nname = "b"\nkind = "module"\npath = "a.py"\nfind = "import b"\nexpect_resolved = true\n' +
    '[[probe]]\nname = "c"\nkind = "module"\npath = "a.py"\nfind = "# c"\nforbid_resolved = true\n';

  test('findings are errors until the baseline has them, and a crash is not clean', async () => {
    const root = withTool(under('app', { ...APP, 'oracle.toml': PROBE }), SWAP);
    const each = ['failed-probe app/a.py:1', 'phantom-edge app/c.py:1', 'missed-edge app/a.py:2'];
    const gate = 'error failed-gate app/oracle.config.json:1';
    expect(await cliSarif(root, ['score'])).toMatchObject({
      exitCode: 1,
      isWhole: true,
      found: [gate, gate, ...each.map((one) => `error ${one}`)],
    });
    await cli(root, ['score', '--update-baseline']);
    expect(await cliSarif(root, ['score'])).toMatchObject({
      exitCode: 0,
      found: each.map((one) => `note ${one} suppressed`),
    });
    replant(root);
    const unseen = { isWhole: false, found: undefined, notes: [note(/^error app, mine: /)] };
    expect(await cliSarif(root, ['score', '--summary'])).toMatchObject({ exitCode: 1, ...unseen });
    expect(await cliSarif(root, ['score'])).toMatchObject({
      exitCode: 1,
      found: [gate, gate, gate],
    });
    replant(root, 'process.exit(3);');
    expect(await cliSarif(root, ['score'])).toMatchObject({ exitCode: 2, ...unseen });
  });

  test('a finding that a threshold lets through is a warning', async () => {
    const extra = `edges.push(${JSON.stringify(edge('c.py', 'b.py'))});`;
    const root = withTool(under('app', APP), extra, { minPrecision: 0.5 });
    expect(await cliSarif(root, ['score'])).toMatchObject({
      exitCode: 0,
      found: ['warning phantom-edge app/c.py:1'],
    });
  });

  test('a wrong reference has its column', async () => {
    const files = { 'oracle.config.json': {}, 'a.py': 'x = 1\ny = 2\nz = x\nw = y\n' };
    const answer = {
      file: 'a.py',
      line: 3,
      column: 5,
      target: { file: 'a.py', line: 2, column: 1 },
    };
    const root = withTool(under('app', files), `edges = [${JSON.stringify(answer)}];`, {
      format: 'references',
    });
    expect((await cliSarif(root, ['score'])).found).toEqual(
      expect.arrayContaining([
        'error wrong-reference app/a.py:3:5',
        'error missed-reference app/a.py:4:5',
      ]),
    );
  });
});

describe('a log', () => {
  const rule = { id: 'r', title: 't', description: 'd', help: 'h' };
  const paths = {
    home: 'home.json',
    locate: (file: string) => (file === 'far.py' ? undefined : file),
  };
  const logOf = (findings: SarifFinding[]) =>
    readSarif(JSON.stringify(toSarif([{ name: 'app', paths, findings }])));

  test('is cut at 25,000 results, keeps the new ones, and says so', () => {
    const known = Array(25_000).fill({ rule, message: 'm', standing: 'known' });
    expect(logOf(known).notes).toEqual([]);
    const { found, notes } = logOf([...known, { rule, message: 'm', file: 'new.py' }]);
    expect([found!.length, found![0]]).toEqual([25_000, 'error r new.py:1']);
    expect(notes).toEqual([note(/cut at 25,000 results.* 0 new findings and 1 known one/)]);
  });

  test('keeps text as text, and words a place that it cannot point to', () => {
    const { found, results } = logOf([
      { rule, message: '{0} [id](1) \\[', file: 'a:b/[id].py', line: 2 },
      { rule, message: 'm', file: 'n.ipynb', cell: 2, line: 3 },
      { rule, message: 'm', file: 'far.py', line: 4 },
    ]);
    expect(found).toEqual(
      ['a%3Ab/%5Bid%5D.py:2', 'n.ipynb:1', 'home.json:1'].map((one) => `error r ${one}`),
    );
    expect(results!.map(({ message }) => message.text)).toEqual([
      '{{0}} \\[id\\](1) \\\\\\[',
      'cell 2, line 3: m',
      'far.py:4: m',
    ]);
  });
});
