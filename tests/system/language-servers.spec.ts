import { describe, expect, test } from '@jest/globals';
import { cli, isRunning } from '../support/commands.js';
import { read } from '../support/folders.js';
import { NAMESAKES, scoreApp, server, withApp } from '../support/servers.js';

const PERFECT = { passed: true, references: { right: 5, wrong: [], missed: [], phantoms: [] } };
const logOf = (root: string) => read(root, 'server.log').trim().split('\n');

async function expectNoProcess(root: string, started: number) {
  const pids = logOf(root).flatMap((line) => /^pid (\d+)/.exec(line)?.[1] ?? []);
  expect(await Promise.all(pids.map(isRunning))).toEqual(Array(started).fill(false));
}

describe('the protocol', () => {
  test('one server answers for the whole fixture, with few files open, and is shut down', async () => {
    const more = Object.fromEntries([1, 2, 3, 4].map((at) => [`m${at}.py`, 'import net\n']));
    const root = withApp(server([]), { ...NAMESAKES, ...more });
    expect(await scoreApp(root)).toMatchObject({ exitCode: 0, references: { right: 9 } });
    const log = logOf(root);
    expect(log.filter((line) => line === 'initialize')).toHaveLength(1);
    expect(new Set(log.filter((line) => line.startsWith('open ')))).toEqual(
      new Set(['open 1', 'open 2']),
    );
    expect(log.slice(-2)).toEqual(['shutdown', 'exit']);
  });

  test.each(['links', 'single', 'escaped', 'starts', 'modified', 'indexes'])(
    'a right server passes: %s',
    async (way) => expect(await scoreApp(withApp(server([way])))).toMatchObject(PERFECT),
  );

  test.each(['utf-8', 'utf-16', 'utf-32'])('columns are counted in %s', async (encoding) => {
    const files = {
      'oracle.config.json': {},
      'a b#é.py': '\uFEFF"😀é😀"; größe = 1\r\n"😀😀😀😀😀😀é", größe, größe\r\n',
    };
    expect(await scoreApp(withApp(server([encoding]), files))).toMatchObject({
      passed: true,
      references: { right: 2 },
    });
  });

  test("the server's own requests are answered", async () => {
    const root = withApp(server(['asks'], { settings: { mine: { depth: 3 } } }));
    expect(await scoreApp(root)).toMatchObject(PERFECT);
    expect(logOf(root)).toContain('[[3,null],null,null,-32601]');
  });

  test('a server that indexes and does not say so is waited for', async () => {
    const tool = server(['indexes-silently'], { settle: undefined });
    expect(await scoreApp(withApp(tool))).toMatchObject(PERFECT);
  });

  test('null is a miss', async () => {
    const { references, exitCode } = await scoreApp(withApp(server(['blind'], { settle: 0.1 })));
    expect([exitCode, references.missed]).toMatchObject([1, [{ name: 'load' }, { name: 'LIMIT' }]]);
  });

  test('a server that will not exit is ended, with what it started', async () => {
    const root = withApp(server(['stays', 'forks']));
    expect(await scoreApp(root)).toMatchObject(PERFECT);
    await expectNoProcess(root, 2);
  });
});

test.each([
  ['crashes', /exited with code 3/, 'out of patience'],
  ['hangs', /did not finish .* in 2 s/, 'thinking'],
  ['never-settles', /kept answering with the error -32801/, 'content modified'],
  ['noise', /no message/, 'DEBUG: looking'],
  ['malformed', /does not allow/, '"path":"a.py"'],
  ['refuses', /the error -32603/, 'no index'],
])('a server that %s is an error, and leaves no process', async (way, cause, output) => {
  const root = withApp(server([way, 'forks'], /hangs|never/.test(way) ? { timeout: 2 } : {}));
  const { exitCode, stderr } = await cli(root, ['score', 'app']);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(cause);
  expect(stderr).toContain('textDocument/definition for net at main.py:1:8');
  expect(stderr).toContain(output);
  await expectNoProcess(root, 2);
});

test('an error that "noAnswer" covers is a missed name, and any other is still an error', async () => {
  const scoreWith = (text: string) => scoreApp(withApp(server(['refuses'], { noAnswer: [text] })));
  const { exitCode, references } = await scoreWith('no index');
  expect([exitCode, references.right, references.missed.length]).toEqual([1, 0, 5]);
  expect((await scoreWith('other words')).exitCode).toBe(2);
});

test('a sample asks fewer names, the same ones after lines move, and says so', async () => {
  const names = Array.from({ length: 40 }, (_, at) => `v${at}`);
  const asked = async (start: string) => {
    const root = withApp(server(['blind'], { sample: 7 }), {
      'oracle.config.json': {},
      'net.py': names.map((name) => `${name} = 0\n`).join(''),
      'main.py': `${start}import net\n${names.map((name) => `net.${name}\n`).join('')}`,
    });
    const { references } = await scoreApp(root);
    expect(references.sample).toEqual({ asked: 7, of: 81 });
    expect(references.right + references.missed.length).toBe(7);
    // The first name is asked twice.
    expect(logOf(root).filter((line) => line === 'definition')).toHaveLength(8);
    expect((await cli(root, ['score', 'app'])).stdout).toMatch(/7 of 81/);
    return references.missed.map(({ name }: { name: string }) => name);
  };
  const first = await asked('');
  expect(first).not.toEqual([]);
  expect(await asked('# A comment.\n\n')).toEqual(first);
});
