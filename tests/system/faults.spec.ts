import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import {
  cli,
  CLI,
  cliJson,
  isAsleep,
  isRunning,
  PYTHON,
  waitFor,
  wrapPython,
} from '../support/commands.js';
import {
  exists,
  list,
  makeFolder,
  pairs,
  read,
  REPOSITORY,
  under,
  writeFiles,
  writeScript,
} from '../support/folders.js';

/** The real helper, which logs each file that it parses and runs `fault` on one that says so. */
function tracedPython(fault = 'pass', delay = 0) {
  const folder = makeFolder({ parsed: '', started: '' });
  writeFiles(folder, {
    'traced.py': `
import os, sys, time
sys.path.append(${JSON.stringify(join(REPOSITORY, 'python-helpers'))})
from oracle_helper import server
real = server.scan
def scan(source, **options):
    with open("${folder}/parsed", "a") as log:
        log.write(f"{os.getpid()}\\n")
    time.sleep(${delay})
    if b"FAULT" in source:
        ${fault}
    return real(source, **options)
server.scan = scan
server.main()
`,
  });
  const before = `case "$*" in *main.py) echo $$ >> ${folder}/started; exec '${PYTHON}' -B ${folder}/traced.py;; esac`;
  const lines = (name: string) => read(folder, name).split('\n').filter(Boolean);
  return {
    env: {
      PYTHON_FIXTURE_ORACLE_INTERPRETER: wrapPython(join(folder, 'python'), before),
      FIXTURE_ORACLE_CACHE_DIR: join(folder, 'cache'),
    },
    entries: () =>
      list(folder, 'cache/parsed')
        .filter((name) => name.length === 64)
        .map((name) => join(folder, 'cache/parsed', name)),
    parsed: () => lines('parsed'),
    started: () => lines('started'),
  };
}

const APP = { 'oracle.config.json': {}, 'a.py': 'import b', 'b.py': '# b', 'c.py': '# c' };
const manyFiles = (amount: number, padding = 0) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, index) => [
      `m${index}.py`,
      `import m${index + 1} #${'x'.repeat(padding)}`,
    ]),
  );

describe('a faulty helper', () => {
  test.each([
    ['is killed', 'os.kill(os.getpid(), 9)', /was killed by SIGKILL while reading bad\/x\.py/],
    ['hangs', 'time.sleep(600)', /gave no answer in 5 s while reading bad\/x\.py.*timeoutSeconds/],
    [
      'prints noise',
      'print("hello", flush=True)',
      /printed "hello" in place of an answer while reading bad\/x\.py/,
    ],
    [
      'gives a wrong answer',
      'return {"imports": 1}',
      /in place of an answer while reading bad\/x\.py/,
    ],
    ['raises', 'raise KeyError("odd")', /exited with code 1 while reading bad\/x\.py[^]*KeyError/],
  ])('that %s names the file, and the other fixtures finish', async (_, fault, message) => {
    const { env, started } = tracedPython(fault);
    const bad = { 'oracle.config.json': { limits: { timeoutSeconds: 5 } }, 'x.py': '# FAULT' };
    const root = makeFolder({ 'nx.json': {}, ...under('bad', bad), ...under('good', APP) });
    const { results, exitCode } = await cliJson(root, ['generate'], env);
    expect(exitCode).toBe(2);
    expect(results).toMatchObject([
      { error: expect.stringMatching(message) },
      { status: 'generated', edges: 1 },
    ]);
    for (const pid of started()) expect(await isRunning(pid)).toBe(false);
  });

  test.each([
    ['prints a banner', 'echo Welcome', /python printed "Welcome".*while starting/],
    ['hangs', 'sleep 600', /python gave no answer in 1 s/],
  ])('an interpreter that %s is an error and not a skip', async (_, before, message) => {
    const root = makeFolder({
      ...APP,
      'oracle.config.json': { limits: { timeoutSeconds: before === 'sleep 600' ? 1 : 60 } },
    });
    const python = wrapPython(join(makeFolder(), 'python'), before);
    expect(await cli(root, ['generate', '--python', python])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test('a helper that can never be started again ends the run', async () => {
    const { env } = tracedPython('os._exit(3)');
    const once = join(makeFolder(), 'once');
    const python = writeScript(
      `${once}.sh`,
      `mkdir ${once} || exit 4\nexec ${env.PYTHON_FIXTURE_ORACLE_INTERPRETER} "$@"`,
    );
    const root = makeFolder({
      ...under('bad', { ...APP, 'x.py': '# FAULT, first' }),
      ...under('good', APP),
    });
    expect((await cli(root, ['generate', '--no-cache', '--python', python])).exitCode).toBe(2);
  });

  test('a file that exhausts the stack is named', async () => {
    const root = makeFolder({ 'deep.py': `x = ${'1+'.repeat(2_000_000)}1`, 'a.py': '' });
    expect(await cli(root, ['graph', '.'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('deep.py'),
    });
  });
});

test('Ctrl-C leaves no child and no output', async () => {
  const { env, parsed, started } = tracedPython('time.sleep(600)');
  const root = makeFolder({ 'oracle.config.json': {}, 'x.py': '# FAULT', 'expected.json': '[ ]' });
  const running = cli(root, ['update'], env);
  await waitFor(() => parsed().length > 0);
  // The helper can get there first, and the command handles a signal only once it waits.
  await waitFor(() => isAsleep(running.pid!));
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
  await waitFor(async () => !(await isRunning(started()[0])));
  expect(list(root)).toEqual(['expected.json', 'oracle.config.json', 'x.py']);
  expect(read(root, 'expected.json')).toBe('[ ]');
});

test('a write that is refused half way leaves the old file whole', async () => {
  const root = makeFolder({ 'oracle.config.json': {}, ...manyFiles(200), 'expected.json': '[ ]' });
  const script = 'ulimit -f 4; exec "$@"';
  const args = ['-c', script, 'sh', process.execPath, CLI, 'update', '--python', PYTHON];
  const { exitCode, stderr } = await execa('sh', args, { cwd: root, reject: false });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/cannot be written \(EFBIG/)]);
  expect(read(root, 'expected.json')).toBe('[ ]');
  expect(list(root, '.oracle/root/oracle')).toEqual([]);
});

describe('the pool', () => {
  test('small fixtures share one helper', async () => {
    const { env, started } = tracedPython();
    const fixtures = Array.from({ length: 40 }, (_, index) => under(`f${index}`, APP));
    await cli(makeFolder(Object.assign({}, ...fixtures)), ['generate'], {
      ...env,
      FIXTURE_ORACLE_JOBS: '4',
    });
    expect(started()).toHaveLength(1);
  });

  test('a big job uses every helper allowed, and gives the bytes of one', async () => {
    const { env, parsed } = tracedPython();
    const root = makeFolder(manyFiles(60, 40_000));
    const args = ['graph', '.', '--no-cache'];
    const { stdout } = await cli(root, args, { ...env, FIXTURE_ORACLE_JOBS: '3' });
    expect(new Set(parsed()).size).toBe(3);
    expect(stdout).toBe((await cli(root, args, { FIXTURE_ORACLE_JOBS: '1' })).stdout);
  });

  test('a long run draws a bar on a terminal, and nowhere else', async () => {
    const { env } = tracedPython('pass', 0.1);
    const root = makeFolder(manyFiles(12));
    const command = [process.execPath, CLI, 'graph', '.', '--no-cache'];
    const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...command];
    const { stdout } = await execa(PYTHON, onTerminal, {
      cwd: root,
      env: { ...env, TERM: 'xterm' },
      stdin: 'ignore',
    });
    expect(stdout).toMatch(/█.* \d+\/12 files parsed/);
    expect((await cli(root, command.slice(2), env)).stderr).toBe('');
  });
});

describe('the parse cache', () => {
  test('only an edited file is parsed again, also when its size and time stay', async () => {
    const { env, parsed } = tracedPython();
    const root = makeFolder(APP);
    const cold = await cli(root, ['graph', '.'], env);
    expect((await cli(makeFolder(APP), ['graph', '.'], env)).stdout).toBe(cold.stdout);
    expect(parsed()).toHaveLength(3);
    const { atime, mtime } = statSync(join(root, 'a.py'));
    writeFiles(root, { 'a.py': 'import c' });
    utimesSync(join(root, 'a.py'), atime, mtime);
    expect(pairs((await cliJson(root, ['graph', '.'], env)).edges)).toEqual(['a.py -> c.py']);
    expect(parsed()).toHaveLength(4);
  });

  test("a cached file's edges follow changes in other files", async () => {
    const root = makeFolder({ 'a.py': 'from p import x', 'p/__init__.py': '', 'q.py': 'x = 1' });
    const targets = async () => pairs((await cliJson(root, ['graph', '.'])).edges);
    expect(await targets()).toEqual(['a.py -> p/__init__.py']);
    writeFiles(root, { 'p/x.py': '' });
    expect(await targets()).toEqual(['a.py -> p/x.py']);
    writeFiles(root, { 'p/__init__.py': 'x = 1' });
    expect(await targets()).toEqual(['a.py -> p/__init__.py']);
  });

  test.each<[string, (text: string, other: string) => string]>([
    ['cut short', (text) => text.slice(0, -3)],
    ['emptied', () => ''],
    ['edited', (text) => text.replace('"b"', '"c"').replace('computed', 'computes')],
    ["given another's text", (_, other) => other],
  ])('an entry that is %s is computed again', async (_, damage) => {
    const { env, entries, parsed } = tracedPython();
    const root = makeFolder(APP);
    const cold = await cli(root, ['graph', '.'], env);
    const texts = entries().map((path) => read(path));
    entries().forEach((path, index) =>
      writeFileSync(path, damage(texts[index], texts.at(index - 1)!)),
    );
    expect((await cli(root, ['graph', '.'], env)).stdout).toBe(cold.stdout);
    expect(parsed()).toHaveLength(6);
  });

  test('concurrent runs agree, and the cache stays within its limit', async () => {
    const { env, entries } = tracedPython();
    const limited = { ...env, FIXTURE_ORACLE_CACHE_MAX_BYTES: String(20 * 4096) };
    const root = makeFolder(manyFiles(100));
    const runs = await Promise.all([1, 2, 3].map(() => cli(root, ['graph', '.'], limited)));
    const { stdout } = await cli(root, ['graph', '.', '--no-cache']);
    for (const run of runs) expect(run).toMatchObject({ stdout, stderr: '' });
    expect(entries().length).toBeGreaterThan(0);
    expect(entries().length).toBeLessThanOrEqual(20);
  });

  test('one that cannot be written gives a warning and the same graph', async () => {
    const root = makeFolder(APP);
    const { edges, stderr } = await cliJson(root, ['graph', '.'], {
      FIXTURE_ORACLE_CACHE_DIR: join(root, 'a.py/cache'),
    });
    expect(pairs(edges)).toEqual(['a.py -> b.py']);
    expect(stderr).toMatch(/parse cache cannot be written/);
  });

  test('--no-cache leaves it alone', async () => {
    const { env } = tracedPython();
    await cli(makeFolder(APP), ['graph', '.', '--no-cache'], env);
    expect(exists(env.FIXTURE_ORACLE_CACHE_DIR)).toBe(false);
  });
});
