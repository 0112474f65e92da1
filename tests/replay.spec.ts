import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { replay } from '../tools/api/index.js';
import { cliJson, PYTHON } from './support/commands.js';
import { list, makeFolder, snapshot } from './support/folders.js';
import { frozenFrom, ORDER, packOf, startShop, step, TOKEN } from './support/packs.js';

let app: Awaited<ReturnType<typeof startShop>>;
beforeEach(async () => {
  app = await startShop();
});
afterEach(() => app.stop());

const replayed = async (fixtureRoot: string) =>
  (await replay({ fixtureRoot, interpreter: PYTHON, env: app.env }))[0];

test('a replay posts the frozen path and nothing else, and the token is never stored', async () => {
  const root = await frozenFrom(packOf('/orders'), {}, {}, app.env);
  expect(await cliJson(root, ['replay', '.'], app.env)).toMatchObject({
    exitCode: 0,
    results: [{ passed: true }],
  });
  expect(app.shop.requests).toEqual(['POST /orders', 'GET /state']);
  expect(JSON.stringify(snapshot(root))).not.toContain(TOKEN);
});

test('after a failure the ancestor tells a moved route from a regression', async () => {
  const search = `
    const { FIXTURE_ORACLE_BASE_URL: base, FIXTURE_ORACLE_TOKEN: token } = process.env;
    const body = new URLSearchParams(${JSON.stringify(ORDER.actions.order.arguments)});
    await fetch(base + '/buy', { method: 'POST', body, redirect: 'manual', headers: { authorization: 'Bearer ' + token } });
    console.log(${JSON.stringify(JSON.stringify(packOf('/buy')))});`;
  const root = await frozenFrom(
    packOf('/orders'),
    { ancestor: [process.execPath, 'search.mjs'] },
    { 'search.mjs': search },
  );
  app.shop.route = '/buy';
  expect(await replayed(root)).toMatchObject({
    passed: false,
    failure: expect.stringContaining('404'),
    verdict: 'moved',
  });
  app.shop.works = false;
  expect((await replayed(root)).verdict).toBe('regression');
  expect((await replayed(await frozenFrom(packOf('/orders')))).verdict).toBe('undetermined');
});

test.each<[string, object, object, RegExp]>([
  [
    'an action with no frozen path',
    packOf('/orders'),
    { actions: { ...ORDER.actions, pay: { surfaces: ['browser'] } } },
    /'pay' has no frozen path/,
  ],
  [
    'a surface that is not allowed',
    packOf('/orders'),
    { actions: { order: { surfaces: ['api'] } } },
    /does not allow the surface 'browser'/,
  ],
  [
    'a call with no callable',
    { observations: [step('s', 'order', 'buy', {}, 'api')] },
    { actions: { order: { surfaces: ['api'] } } },
    /names no "call"/,
  ],
  ['a target on another port', packOf('/orders', 'http://127.0.0.1:1/orders'), {}, /another host/],
  ['a target with no scheme', packOf('/orders', '\\\\127.0.0.1:1/orders'), {}, /another host/],
])('%s fails before any step is performed', async (_, pack, scenario, failure) => {
  expect((await replayed(await frozenFrom(pack, scenario))).failure).toMatch(failure);
  expect(app.shop.requests).toEqual([]);
});

test('CALL steps go to the callable, and text from a pack stays data', async () => {
  const target = '"""\n\\"); raise SystemExit(3) # 😀 {x}';
  const pack = {
    version: '1\nraise SystemExit(4)',
    observations: [step(target, 'order', target, { arguments: { item: 0 } }, 'api')],
  };
  const scenario = {
    call: 'app.py:perform',
    snapshot: 'app.py:look',
    actions: { order: { ...ORDER.actions.order, surfaces: ['api'] } },
  };
  const source = (status: number) => `
orders = []
def perform(target, fields):
    assert target == ${JSON.stringify(target)}
    orders.append(fields["item"])
    return ${status}
def look():
    return {"orders": orders}
`;
  expect(await replayed(await frozenFrom(pack, scenario, { 'app.py': source(399) }))).toMatchObject(
    { passed: true },
  );
  expect(
    (await replayed(await frozenFrom(pack, scenario, { 'app.py': source(400) }))).failure,
  ).toMatch(/refused: 400/);
});

test.each([
  ['async def perform(*_):\n    orders.append("tea")', undefined],
  ['async def perform(*_):\n    raise RuntimeError()', /raised RuntimeError/],
  ['def perform(*_):\n    raise SystemExit(0)', /raised SystemExit/],
  ['def perform(*_):\n    return type("Response", (), {"status_code": 500})()', /refused: 500/],
  ['def perform(*_):\n    return 403, "no"', /refused: 403/],
  ['def perform(*_):\n    return False', /refused/],
])('a step passes only if its callable ran and did not refuse: %j', async (perform, failure) => {
  const root = await frozenFrom(
    { observations: [step('s', 'order', 'buy', {}, 'api')] },
    { call: 'app.py:perform', snapshot: 'app.py:look', actions: { order: { surfaces: ['api'] } } },
    {
      'app.py': `orders = []\n${perform}\nasync def look():\n    return {"orders": orders}\n`,
      'claims.py': 'def claim_ordered(snapshot):\n    assert snapshot["orders"] == ["tea"]\n',
    },
  );
  expect((await replayed(root)).failure).toEqual(failure && expect.stringMatching(failure));
});

test('packs that differ exit 1 and write nothing', async () => {
  const root = makeFolder({
    'packs/1.json': packOf('/a'),
    'packs/2.json': packOf('/a'),
    'packs/3.json': packOf('/b'),
  });
  expect(await cliJson(root, ['crystallize', '.', '--packs', 'packs'])).toMatchObject({
    exitCode: 1,
    stable: false,
    observations: 3,
    distinctPaths: 2,
  });
  expect(list(root)).toEqual(['packs']);
});
