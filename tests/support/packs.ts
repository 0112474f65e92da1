import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { cli } from './commands.js';
import { makeFolder, type Files } from './folders.js';

export const step = (
  id: string,
  action: string,
  target: string,
  more = {},
  surface = 'browser',
) => ({
  kind: 'realization',
  step_id: id,
  data: { surface, mechanics: { action, target, ...more } },
});

export const packOf = (...targets: string[]) => ({
  observations: targets.map((target, index) =>
    step(`s${index}`, 'order', target, { fields: ['item'] }),
  ),
});

export const TOKEN = 'secret-token';

/** A shop on loopback that takes orders at `route`. */
export async function startShop() {
  const shop = { route: '/orders', works: true, orders: [] as string[], requests: [] as string[] };
  const server = createServer(async (request, response) => {
    const body = new URLSearchParams(await text(request));
    shop.requests.push(`${request.method} ${request.url}`);
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (request.url === '/state')
      return response.end(JSON.stringify({ orders: shop.orders.splice(0) }));
    if (request.url !== shop.route) return response.writeHead(404).end();
    if (shop.works) shop.orders.push(body.get('item')!);
    response.writeHead(303, { location: '/thanks' }).end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const env = {
    FIXTURE_ORACLE_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    FIXTURE_ORACLE_TOKEN: TOKEN,
  };
  return { shop, env, stop: () => server.close() };
}

export const ORDER = {
  claims: 'claims.py',
  snapshot: '/state',
  actions: { order: { surfaces: ['browser'], arguments: { item: 'thé & "cake"' } } },
};

/** A folder whose scenario is frozen from three copies of `pack`. */
export async function frozenFrom(pack: object, scenario: object = {}, files: Files = {}, env = {}) {
  const root = makeFolder({
    'oracle.scenarios.json': { scenarios: { order: { ...ORDER, ...scenario } } },
    'claims.py': 'def claim_ordered(snapshot):\n    assert snapshot.orders == [\'thé & "cake"\']\n',
    ...Object.fromEntries([1, 2, 3].map((run) => [`packs/${run}.json`, pack])),
    ...files,
  });
  const { exitCode, stderr } = await cli(root, ['crystallize', '.', '--packs', 'packs'], env);
  if (exitCode !== 0) throw new Error(stderr);
  return root;
}
