import { beforeAll, describe, expect, test } from '@jest/globals';
import { serializeFrozen, type CallRows } from '../../libs/crystallize/formats/index.js';
import { mergeOracleTexts } from '../../tools/api/index.js';
import { commandsOf, freezeCalls, observedPairs } from '../support/calls.js';
import { makeFolder, remove, snapshot, writeFiles, type Files } from '../support/folders.js';

const GOODS =
  'class Tea:\n    def price(self): return 3\nclass Cake:\n    def price(self): return 3\n';
const SHOP = `def total(item, other=None):
    return (item
        .price())
`;
const TESTS = 'import goods, shop\ndef test_total():\n    assert shop.total(goods.Tea()) == 3\n';
const TEA = 'price -> goods.py#Tea.price';

let frozen: Files;
beforeAll(async () => {
  const root = makeFolder({
    'oracle.config.json': { references: true },
    'goods.py': GOODS,
    'shop.py': SHOP,
    'test_shop.py': TESTS,
  });
  await commandsOf(await freezeCalls(root)).run('update');
  frozen = snapshot(root);
});
const edited = (files: Files) => makeFolder({ ...frozen, ...files });

describe('after an edit', () => {
  test('a call survives moving, spacing and comments', async () => {
    const root = edited({
      'shop.py': `def first(): pass\n\n${SHOP.replace('\n        .price()', '.price( )  # in "cents\n')}`,
      'goods.py': `"""Goods.\n(\n"""\n${GOODS}`.replaceAll('\n', '\r\n'),
    });
    expect(await observedPairs(root)).toEqual([TEA]);
    expect(await commandsOf(root).run('check')).toMatchObject({ exitCode: 0 });
  });

  test.each<[string, Files]>([
    ['its statement changes on another line', { 'shop.py': SHOP.replace('(item\n', '(other\n') }],
    ['its function is renamed', { 'shop.py': SHOP.replace('total', 'amount') }],
    ['its statement gets a twin', { 'shop.py': `${SHOP}    return (item.price())\n` }],
    [
      'its file no longer parses',
      {
        'shop.py': `${SHOP}(`,
        'oracle.config.json': { references: true, allowUnparsed: ['shop.py'] },
      },
    ],
    ['its target is renamed', { 'goods.py': GOODS.replace('price', 'cost') }],
    [
      'its target is no function',
      { 'goods.py': GOODS.replace('def price(self): return', 'price =') },
    ],
    ['its target gets a namesake', { 'goods.py': GOODS.replace('Cake', 'Tea') }],
  ])('a call is stale if %s', async (_, files) => {
    const root = edited(files);
    const { run, json } = commandsOf(root);
    expect(await observedPairs(root)).toEqual([]);
    expect((await json('references')).diagnostics).toContainEqual(
      expect.objectContaining({ kind: 'stale-frozen', file: 'shop.py' }),
    );
    await run('update');
    expect(await run('check')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/a call of "price" in total.*observe --calls/),
    });
  });

  test('a stale call fails no fixture that keeps no references', async () => {
    const root = edited({ 'oracle.config.json': {}, 'shop.py': '' });
    remove(root, 'expected.references.txt');
    expect(await commandsOf(root).run('check')).toMatchObject({ exitCode: 0 });
  });

  test("the compiler's word replaces a frozen one, and an override suppresses it", async () => {
    const known = edited({
      'shop.py': `import goods\nitem = goods.Cake()\n${SHOP.replace('item, ', '')}`,
    });
    expect((await commandsOf(known).json('references')).references).toContainEqual(
      expect.objectContaining({
        name: 'price',
        targets: ['goods.py#Cake.price'],
        basis: 'compiler',
      }),
    );
    const suppressedReferences = [{ file: 'shop.py', container: 'total', name: 'price' }];
    expect(
      await observedPairs(edited({ 'oracle.overrides.json': { suppressedReferences } })),
    ).toEqual([]);
  });

  test('replay tells a call that reaches something else from a suite that fails', async () => {
    const root = edited({});
    const replay = async (files: Files) => {
      const { exitCode, results } = await commandsOf(writeFiles(root, files)).json('replay');
      return { exitCode, ...results[0] };
    };
    expect(await replay({})).toMatchObject({ exitCode: 0, scenario: 'tests', passed: true });
    expect(await replay({ 'test_shop.py': TESTS.replace('Tea', 'Cake') })).toMatchObject({
      exitCode: 1,
      verdict: 'moved',
      failure: expect.stringMatching(/shop.py:3: .*Tea.price, and now reaches goods.py#Cake.price/),
    });
    expect(await replay({ 'test_shop.py': TESTS.replace('3', '4') })).toMatchObject({
      exitCode: 1,
      verdict: 'regression',
    });
  });
});

describe('the merge driver', () => {
  const text = (sites?: CallRows[string], observed = 'one') =>
    serializeFrozen({}, sites && { tests: { runs: 3, observed, files: { 'a.py': sites } } });
  const base = text({ kept: ['a'], grown: ['a'], dropped: ['a'] });

  test('joins the sites and the targets of both sides', async () => {
    const ours = text({ kept: ['a'], grown: ['a', 'b'], ours: ['a'] }, 'two');
    const theirs = text({ kept: ['a'], grown: ['c'], dropped: ['a', 'b'], theirs: ['a'] }, 'six');
    expect(await mergeOracleTexts('oracle.frozen.json', { base, ours, theirs })).toEqual({
      text: text({ grown: ['b', 'c'], kept: ['a'], ours: ['a'], theirs: ['a'] }, 'six and two'),
      conflicts: 0,
    });
  });

  test('has a conflict if one side thaws what the other froze again', async () => {
    const sides = { base, ours: text(), theirs: text({ kept: ['a'] }) };
    expect((await mergeOracleTexts('oracle.frozen.json', sides)).conflicts).toBe(1);
  });
});
