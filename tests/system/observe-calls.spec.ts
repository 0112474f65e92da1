import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { commandsOf, EXITS_WELL, freezeCalls, observedPairs } from '../support/calls.js';
import { exists, makeFolder, read, snapshot, writeFiles, type Files } from '../support/folders.js';
import { NEWEST, OLDEST } from '../support/pythons.js';

const SHOP = `class Tea:
    def price(self): return 3
class Cake:
    def price(self): return 4
def total(item):
    return item.price()
`;
const TESTS = 'from shop import *\ndef test_tea():\n    assert total(Tea()) == 3\n';

const suite = (files: Files = {}) =>
  makeFolder({
    'oracle.config.json': { references: true },
    'src/shop/__init__.py': SHOP,
    'tests/test_shop.py': TESTS,
    ...files,
  });
const TEA = 'price -> src/shop/__init__.py#Tea.price';
const declaring = (scenario: object) => ({
  'oracle.scenarios.json': { scenarios: { own: scenario } },
});

describe('a test suite', () => {
  test('needs no scenario, runs in a copy, and freezes one line for each site', async () => {
    const root = suite({ 'tests/test_write.py': 'def test_write(): open("made", "w").close()\n' });
    const { run } = commandsOf(root);
    expect(await run('observe', '--calls')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/^tests: 3 runs agreed on 1 call site\n/),
      stderr: '',
    });
    expect((await run('crystallize')).stdout).toMatch(
      /froze 1 call site in oracle.frozen.json\n.*update/,
    );
    expect(read(root, 'oracle.frozen.json')).toMatch(
      /\n +"total: price \w{8}": \["src\/shop\/__init__.py#Tea.price"\]\n/,
    );
    expect(await observedPairs(root)).toEqual([TEA]);
    expect(Object.keys(snapshot(root)).filter((file) => /made|pyc|frozen_/.test(file))).toEqual([]);
    await run('thaw');
    expect([exists(root, 'oracle.frozen.json'), await observedPairs(root)]).toEqual([false, []]);
  });

  test('is watched as well when its files are many, and are read by several processes', async () => {
    const others = Array.from({ length: 450 }, (_, index) => [`src/m${index}.py`, 'len("")\n']);
    const root = await freezeCalls(suite(Object.fromEntries(others)));
    expect(await observedPairs(root)).toEqual([TEA]);
  });

  test('gives pytest its arguments, and is seen in assertions, under coverage and despite workers', async () => {
    const root = suite({
      ...declaring({ pytest: ['-k', 'not broken', '--cov', '-n', '2'] }),
      '.coveragerc': '[run]\ncore = sysmon\n',
      'tests/test_more.py': `import shop
def test_broken(): assert False
def check(item): assert item.price() == 4
def test_cake(): check(shop.Cake())
`,
    });
    expect(await observedPairs(await freezeCalls(root))).toEqual([TEA, TEA.replace('Tea', 'Cake')]);
  });

  test("imports the fixture's copy of a package that is installed too", async () => {
    const root = makeFolder({
      'src/execnet/__init__.py': SHOP,
      'pytest.ini': '[pytest]\naddopts = -p no:xdist\n',
      'tests/test_shop.py': TESTS.replace('shop', 'execnet'),
    });
    expect(await observedPairs(await freezeCalls(root))).toEqual([TEA.replace('shop', 'execnet')]);
  });

  test('leaves out and counts the sites that differ between runs, and keeps the rest', async () => {
    const root = suite({
      'tests/test_flaky.py': `import os, shop
def check(item):
    item.price()
def seldom(item):
    item.price()
def test_flaky():
    is_second = os.environ["PYTHONHASHSEED"] == "2"
    check(shop.Cake() if is_second else shop.Tea())
    if is_second: seldom(shop.Tea())
`,
    });
    const { json } = commandsOf(root);
    expect((await json('observe', '--calls')).results).toMatchObject([
      {
        stable: true,
        calls: { agreed: 1, differing: 2 },
        reason: expect.stringMatching(/2 sites/),
      },
    ]);
    await json('crystallize');
    expect(await observedPairs(root)).toEqual([TEA]);
  });

  test('records nothing in a file that the run rewrites', async () => {
    const root = suite({
      'conftest.py': `import pathlib
path = pathlib.Path("src/shop/__init__.py")
path.write_text(path.read_text().replace("class Tea", "class Was").replace("class Cake", "class Tea"))
`,
      'tests/test_shop.py': TESTS.replace('3', '4'),
    });
    expect(await observedPairs(await freezeCalls(root))).toEqual([]);
  });

  test.each<[string, Files, RegExp]>([
    [
      'a test fails',
      { 'tests/test_shop.py': TESTS.replace('3', '5') },
      /does not pass[^]*test_tea/,
    ],
    ['there is no test', { 'tests/test_shop.py': '' }, /found no tests/],
    ['a test cannot be imported', { 'tests/test_more.py': 'import nowhere' }, /collect[^]*nowhere/],
    [
      'every test is skipped',
      { 'tests/test_shop.py': 'import pytest\ndef test_it(): pytest.skip()' },
      /No test ran/,
    ],
    ['it dies', { 'conftest.py': 'import os\nos._exit(0)' }, /died with 0/],
    [
      'it hangs',
      { ...declaring({ pytest: [], timeout: 1 }), 'conftest.py': 'import time\ntime.sleep(60)' },
      /did not end in 1 s/,
    ],
  ])('nothing is frozen if %s', async (_, files, message) => {
    const root = suite(files);
    const { run } = commandsOf(root);
    expect(await run('observe', '--calls')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(message),
    });
    expect((await run('crystallize', '--min-runs', '1')).exitCode).not.toBe(0);
    expect(exists(root, 'oracle.frozen.json')).toBe(false);
  });
});

describe('what is refused', () => {
  const HOOK = `import importlib.util, os, sys
class Hook:
    def find_spec(name, path, target):
        if name == "shop": return importlib.util.spec_from_file_location(name, os.environ["ELSEWHERE"])
sys.meta_path.insert(0, Hook)
`;
  const elsewhere = () => ({ env: { ELSEWHERE: join(makeFolder({ 'a.py': SHOP }), 'a.py') } });

  test.each<[string, () => Files, string | undefined, RegExp]>([
    ['an old interpreter', () => ({}), OLDEST, /Python 3\.12 or later.* is 3\.9.*--python/],
    ['an interpreter with no pytest', () => ({}), NEWEST, /has no pytest.*--python/],
    [
      'a suite with claims',
      () => declaring({ pytest: [], claims: 'a.py' }),
      undefined,
      /its own claim/,
    ],
    [
      'a suite that takes the package from elsewhere',
      () => ({ 'conftest.py': HOOK, 'oracle.config.json': elsewhere() }),
      undefined,
      /not the fixture's shop/,
    ],
    [
      'a suite that stops the tracer',
      () => ({ 'conftest.py': 'import sys\nsys.monitoring.set_events(4, 0)' }),
      undefined,
      /switched off/,
    ],
  ])('%s', async (_, files, python, message) => {
    expect(await commandsOf(suite(files()), python).run('observe', '--calls')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test('too few runs, and runs of other sources', async () => {
    const root = suite();
    const { run } = commandsOf(root);
    await run('observe', '--calls', '--runs', '1');
    expect(await run('crystallize')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/too few runs/),
    });
    writeFiles(root, { 'src/shop/__init__.py': `\n${SHOP}` });
    expect(await run('crystallize', '--min-runs', '1')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/sources have changed/),
    });
    expect(exists(root, 'oracle.frozen.json')).toBe(false);
  });
});

describe('an entry', () => {
  const entry = () =>
    suite({
      ...declaring({ entry: 'main.py', args: ['shop'], claims: 'claims.py', minRuns: 1 }),
      'oracle.config.json': {},
      'claims.py': `${EXITS_WELL}    assert snapshot.stdout == "3\\n" and "shop" in snapshot.modules\n`,
      'main.py':
        'import importlib, sys\nshop = importlib.import_module(sys.argv[1])\nprint(shop.Tea().price())\n',
    });

  test('must hold its claims, and the user is told if the fixture keeps no references', async () => {
    const root = entry();
    const { run } = commandsOf(root);
    expect(await run('observe', '--calls')).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('"references": true'),
    });
    writeFiles(root, { 'src/shop/__init__.py': SHOP.replace('3', '5') });
    expect(await run('observe', '--calls')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/claim_it_exits_well does not hold/),
    });
  });

  test('keeps its frozen imports when its calls are frozen again, and the other way round', async () => {
    const root = entry();
    const { run, json } = commandsOf(root);
    const frozen = () => JSON.parse(read(root, 'oracle.frozen.json'));
    await run('observe');
    await run('crystallize');
    const { scenarios } = frozen();
    expect(frozen()).toEqual({ version: 1, scenarios: { own: expect.anything() } });

    writeFiles(root, { 'other.py': '' });
    await run('observe', '--calls');
    expect((await run('crystallize')).stderr).toMatch(/since the imports of own/);
    const { calls } = frozen();
    expect(frozen()).toEqual({ version: 1, scenarios, calls: { own: expect.anything() } });

    writeFiles(root, { 'other.py': '\n' });
    await run('observe');
    expect((await run('crystallize')).stderr).toMatch(/since the calls of own/);
    expect(frozen().calls).toEqual(calls);
    expect(frozen().scenarios.own.observed).not.toBe(scenarios.own.observed);
    expect((await json('replay')).results).toEqual([
      { scenario: 'own', passed: true },
      { scenario: 'own', kind: 'calls', passed: true },
    ]);
  });
});
