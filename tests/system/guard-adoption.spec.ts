import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { mergeOracleTexts } from '../../libs/merge/index.js';
import { cli, cliJson } from '../support/commands.js';
import { list, makeFolder, read, writeFiles, type Files } from '../support/folders.js';

const SHARD = 'oracle.allowlist/shard-1.yaml';

/** Each violation as its kind and its file. */
async function guard(root: string, ...args: string[]): Promise<string[]> {
  const { results, exitCode } = await cliJson(root, ['guard', ...args]);
  const found: { kind: string; file: string }[] = results[0].violations;
  expect(exitCode).toBe(found.length > 0 ? 1 : 0);
  return found.map(({ kind, file }) => `${kind} ${file}`);
}

async function adopted(rules: object, files: Files): Promise<string> {
  const root = makeFolder({ 'oracle.rules.json': rules, ...files });
  expect(await guard(root, '--init-allowlist')).toEqual([]);
  return root;
}

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

describe('an allowlist of imports', () => {
  const RULE = { name: 'up', from: ['low'], forbid: ['top'] };
  const FILES = { 'low/a.py': 'from top import x', 'top/x.py': '', 'top/y.py': '' };

  test.each([
    ['forbid', { imports: [RULE] }, 'import'],
    ['layers', { layers: ['top', 'low'] }, 'import'],
    ['ledger', { imports: [{ ...RULE, except: ['top'], ledger: [] }] }, 'ledger'],
  ])('holds a %s rule to what was there', async (_, rules, kind) => {
    const root = await adopted(rules, FILES);
    const after = (text: string, ...args: string[]) =>
      guard(writeFiles(root, { 'low/a.py': text }), ...args);
    // The allowed name in a statement must not hide the new one.
    expect(await after('\n\nfrom top import x, y')).toEqual([`${kind} low/a.py`]);
    expect(await after('import top.x\ndef f(): import top.x', '--prune')).toHaveLength(2);
    expect(await after('')).toEqual([`stale-row ${SHARD}`]);
    expect(await after('', '--prune')).toEqual([]);
    expect(parse(read(root, SHARD))).toEqual({ files: [], imports: [] });
  });

  test('lets a cycle shrink, and never grow', async () => {
    const files = { 'a.py': 'import b', 'b.py': 'import c', 'c.py': 'import a', 'd.py': '' };
    const root = await adopted({ noCycles: true }, files);
    const after = (more: Files) => guard(writeFiles(root, { ...files, ...more }));
    expect(await after({ 'a.py': '\nimport b, d' })).toEqual([]);
    expect(await after({ 'a.py': 'import b, c' })).toEqual(['cycle a.py']);
    expect(await after({ 'a.py': 'import b, d', 'd.py': 'import b' })).toEqual([
      'cycle a.py',
      'cycle d.py',
    ]);
    expect(await after({ 'c.py': '' })).toEqual(times(3, () => `stale-row ${SHARD}`));
  });

  test('does not let an allowed chain reach anything new', async () => {
    const files = { ...FILES, 'low/a.py': 'import mid', 'mid.py': 'import top.x', 'far.py': '' };
    const root = await adopted({ imports: [{ ...RULE, transitive: true }] }, files);
    expect(await guard(writeFiles(root, { 'far.py': 'import top.y' }))).toEqual([]);
    expect(await guard(writeFiles(root, { 'mid.py': 'import top.x, far' }))).toEqual([
      'import far.py',
      'import mid.py',
    ]);
  });

  test('allows an import under one rule alone, and has caps and a seal', async () => {
    const root = await adopted({ imports: [RULE] }, FILES);
    const under = (rules: object) => guard(writeFiles(root, { 'oracle.rules.json': rules }));
    expect(await under({ layers: ['top', 'low'] })).toEqual([
      'import low/a.py',
      `stale-row ${SHARD}`,
    ]);
    expect(await under({ imports: [RULE], allowedImports: { totalCap: 0, sealed: true } })).toEqual(
      [`sealed ${SHARD}`, 'over-cap oracle.rules.json'],
    );
  });

  test('takes a new rule only when that is named, and only once', async () => {
    const write = 'import os, top.x\nos.chdir("/")';
    const root = await adopted({ globalState: {} }, { ...FILES, 'low/a.py': write });
    writeFiles(root, {
      'oracle.rules.json': { globalState: {}, imports: [RULE], noCycles: true },
      'top/x.py': 'import low.a',
      [SHARD]: `# ours\n${read(root, SHARD)}`,
    });
    const refusal = async (...args: string[]) => (await cli(root, ['guard', ...args])).stderr;
    expect(await refusal('--init-allowlist')).toMatch(/only shrinks.*--adopt/);
    expect(await refusal('--adopt', 'no-cycle')).toMatch(/Did you mean "no-cycles"/);
    expect(await guard(root, '--adopt', 'no-cycles')).toEqual(['import low/a.py']);
    expect(await refusal('--adopt', 'no-cycles')).toMatch(/only shrinks/);
    expect(read(root, SHARD)).toMatch(/^# ours\n/);
    // The file stays in its shard while it has a row of either kind.
    writeFiles(root, { 'low/a.py': 'import top.x' });
    expect(await guard(root, '--prune')).toEqual(['import low/a.py']);
    expect(parse(read(root, SHARD))).toMatchObject({ files: ['low/a.py', 'top/x.py'], rows: [] });
  });

  test('is neither made nor pruned while a blind spot could hide an import', async () => {
    const blind = { 'low/a.py': 'import x' };
    const fresh = makeFolder({ 'oracle.rules.json': { imports: [RULE] }, ...FILES, ...blind });
    expect((await cli(fresh, ['guard', '--init-allowlist'])).exitCode).toBe(2);
    expect(list(fresh, '.')).not.toContain('oracle.allowlist');
    const root = await adopted({ imports: [RULE] }, FILES);
    const before = read(root, SHARD);
    expect((await cli(writeFiles(root, blind), ['guard', '--prune'])).exitCode).toBe(2);
    expect(read(root, SHARD)).toBe(before);
  });

  test('is merged by row, when two branches drain it', async () => {
    const root = await adopted(
      { imports: [RULE] },
      { ...FILES, 'low/a.py': 'import top.x, top.y' },
    );
    const base = read(root, SHARD);
    const drained = async (text: string) => {
      await guard(writeFiles(root, { 'low/a.py': text, [SHARD]: base }), '--prune');
      return read(root, SHARD);
    };
    const [ours, theirs] = [await drained('import top.x'), await drained('import top.y')];
    const { text, conflicts } = await mergeOracleTexts(SHARD, { base, ours, theirs });
    expect([conflicts, parse(text).imports]).toEqual([0, []]);
    const other = base.replace('count: 1', 'count: 2');
    expect(await mergeOracleTexts(SHARD, { base, ours: other, theirs })).toMatchObject({
      conflicts: 1,
    });
  });
});

describe('what the guard and the census print', () => {
  test('a cycle shows its path, with lines', async () => {
    const root = makeFolder({
      'oracle.rules.json': { noCycles: true },
      'a.py': 'import b',
      'b.py': '\n\nimport a',
    });
    expect((await cli(root, ['guard'])).stdout).toContain('\n    a.py:1 → b.py:3 → a.py\n');
  });

  test('the import that closes many cycles comes first', async () => {
    const names = times(20, (at) => `m${at}`);
    const root = await adopted(
      { noCycles: true },
      {
        'a.py': `import ${names.join(', ')}`,
        ...Object.fromEntries(names.map((name) => [`${name}.py`, name === 'm0' ? '' : 'import z'])),
        'z.py': '',
      },
    );
    const { stdout } = await cli(writeFiles(root, { 'z.py': 'import a' }), ['guard']);
    expect(stdout).toMatch(/cycle: 21 violations\n +z\.py:1: imports a\.py/);
  });

  test('long lists are counted by group, and are whole with --all or --json', async () => {
    const root = makeFolder({
      'oracle.rules.json': { noCycles: true, globalState: {} },
      ...Object.fromEntries(
        times(30, (at) => [`m${at}.py`, `import os, m${(at + 1) % 30}\nos.chdir("/")`]),
      ),
      'z.py': 'import sys\nsys.argv = []',
    });
    const printed = async (...args: string[]) => (await cli(root, args)).stdout;
    const brief = await printed('guard');
    expect(brief).toMatch(/cycle: 30 violations\n[^]*…20 more files… → m0\.py\n/);
    expect(brief).toMatch(/write: 31 violations\n[^]*…and 21 more violations\. Add --all/);
    expect((await printed('guard', '--all')).split('\n')).toHaveLength(1 + 91 + 1);
    expect(await guard(root)).toHaveLength(61);
    expect(await printed('census', '.')).toMatch(/…and 20 more cwd writes.*\nz\.py:2/);
    expect((await printed('census', '.', '--all')).match(/^m\d+\.py/gm)).toHaveLength(30);
  });

  test('only a test is told to use pytest or a mock', async () => {
    const writes =
      'import os, sys\nos.environ["A"] = "1"\ndef test_link():\n    os.chdir("/")\n    try: pass\n    finally: sys.argv = []\n';
    const root = makeFolder({
      'app/latest.py': writes,
      'app/a_test.py': writes,
      'app/checks.py': `${writes}class A(unittest.TestCase): pass`,
      'app/plugin.py': `${writes}import pytest`,
      'tests/tools.py': writes,
    });
    const plain = async (folder: string) =>
      (await cliJson(root, ['census', folder])).sites
        .filter(({ fix }: { fix: string }) => !/pytest|monkeypatch|fixture|mock/.test(fix))
        .map(({ file }: { file: string }) => file);
    expect(await plain('.')).toEqual(times(3, () => 'app/latest.py'));
    expect(await plain('tests')).toEqual([]);
  });
});
