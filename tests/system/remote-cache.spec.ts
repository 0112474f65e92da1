import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execa, type ResultPromise } from 'execa';
import { git, waitFor, wrapPython } from '../support/commands.js';
import { list, makeFolder, read, REPOSITORY, snapshot, under } from '../support/folders.js';
import { npm, Workspace } from '../support/nx.js';
import { findPython, NEWEST } from '../support/pythons.js';

const START = join(REPOSITORY, 'dist/remote-cache.js');
const TOKENS = { ORACLE_CACHE_WRITE_TOKEN: 'write+token.1', ORACLE_CACHE_READ_TOKEN: 'read-token' };
const [WRITE, READ] = Object.values(TOKENS);
const APP = { 'oracle.config.json': {}, 'a.py': '', 'expected.json': [] };
const VARIABLE = 'PYTHON_FIXTURE_ORACLE_INTERPRETER';

let server: ResultPromise;
let url: string;
let store: string;
let ci: Workspace;

const entries = () => list(store, 'v1/cache');
const remote = (token: string) => ({
  NX_SELF_HOSTED_REMOTE_CACHE_SERVER: url,
  NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: token,
});
const request = (method: string, token: string, body?: string, path = 'abc123') =>
  fetch(`${url}/v1/cache/${path}`, { method, body, headers: { authorization: `Bearer ${token}` } });

async function freePort() {
  const listener = createServer();
  await new Promise<void>((resolve) => listener.listen(0, '127.0.0.1', resolve));
  const { port } = listener.address() as AddressInfo;
  await new Promise((resolve) => listener.close(resolve));
  return String(port);
}

async function cloneForDeveloper() {
  const clone = new Workspace(makeFolder());
  await git(clone.root, 'clone', '-q', ci.root, '.');
  await npm(clone.root, 'ci');
  Object.assign(clone.env, remote(READ));
  return clone;
}

beforeAll(async () => {
  const port = await freePort();
  [url, store] = [`http://127.0.0.1:${port}`, join(makeFolder(), 'the store')];
  server = execa(process.execPath, [START, '--port', port, '--dir', store], {
    env: TOKENS,
    reject: false,
  });
  const isUp = waitFor(() =>
    fetch(url).then(
      () => true,
      () => false,
    ),
  );
  await Promise.race([
    isUp,
    server.then(({ stderr }) => Promise.reject(new Error(String(stderr)))),
  ]);
  ci = await Workspace.create({ ...under('fixtures/one', APP), ...under('fixtures/two', APP) });
  await ci.succeed(['run-many', '-t', 'oracle-check'], { ...remote(WRITE), CI: 'true' });
});
afterAll(async () => {
  server.kill();
  await server;
});

test('a second clone gets every result without starting the helper, but not for another Python', async () => {
  expect(entries()).toHaveLength(4);
  const clone = await cloneForDeveloper();
  const log = join(makeFolder(), 'log');
  const shared = await clone.run('oracle-check', {
    [VARIABLE]: wrapPython(`${log}.sh`, `echo "$4" >> ${log}`),
  });
  expect([shared.ran, shared.output.match(/\[remote cache\]/g)?.length]).toEqual([[], 4]);
  expect(read(log)).not.toContain('main.py');
  expect(read(clone.at('.oracle/one/oracle/graph.json'))).toBe(
    read(ci.at('.oracle/one/oracle/graph.json')),
  );

  const before = snapshot(store);
  const other = await clone.run('oracle', { [VARIABLE]: await findPython(NEWEST) });
  expect(other).toMatchObject({ exitCode: 0, cached: [] });
  expect(snapshot(store)).toEqual(before);
});

test('a skip that was shared satisfies no strict run', async () => {
  const absent = { [VARIABLE]: 'no-such-python' };
  await ci.succeed(['run-many', '-t', 'oracle'], { ...remote(WRITE), ...absent });
  const clone = await cloneForDeveloper();
  expect((await clone.run('oracle', { ...absent, CI: 'true' })).exitCode).toBe(1);
  await clone.run('oracle');
  expect(list(clone.at('.oracle/one/oracle'))).toEqual(['edges.json', 'graph.json']);
});

test('only the write token stores an entry, and only once', async () => {
  expect((await request('GET', READ)).status).toBe(404);
  expect((await request('PUT', READ, 'theirs')).status).toBe(403);
  for (const token of ['', WRITE.toUpperCase(), WRITE.replace('.', 'x')]) {
    const refused = await request('PUT', token, 'theirs');
    expect([refused.status, refused.headers.get('content-type')]).toEqual([401, 'text/plain']);
  }
  expect((await request('PUT', WRITE, 'first')).status).toBe(200);
  expect((await request('PUT', WRITE, 'second')).status).toBe(409);
  expect((await request('DELETE', WRITE)).status).toBe(405);
  expect((await request('PUT', WRITE, 'x', 'a/b')).status).toBe(404);
  expect((await request('GET', '')).status).toBe(401);
  expect(await (await request('GET', READ)).text()).toBe('first');
});

test('it refuses to start without two different tokens', async () => {
  for (const token of [undefined, 'has "quotes"', WRITE]) {
    const env = { ...TOKENS, ORACLE_CACHE_READ_TOKEN: token };
    const result = await execa(process.execPath, [START], {
      env,
      reject: false,
      cwd: makeFolder(),
    });
    expect([result.exitCode, result.stderr]).toEqual([2, expect.stringMatching(/token/)]);
  }
});

test('with the server down the run still passes', async () => {
  server.kill();
  expect((await server).exitCode).toBe(0);
  await expect(fetch(url)).rejects.toThrow();
  ci.write({ 'fixtures/one/a.py': '# edited' });
  expect(await ci.run('oracle', remote(WRITE))).toMatchObject({ exitCode: 0, ran: ['one:oracle'] });
});
