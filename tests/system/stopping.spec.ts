import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { cli, isRunning, waitFor } from '../support/commands.js';
import { exists, list, makeFolder, read, remove, under, writeFiles } from '../support/folders.js';
import { sayLanguage } from '../support/languages.js';
import { withTool } from '../support/tools.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] as const;
const NUMBERS = { SIGHUP: 1, SIGINT: 2, SIGKILL: 9, SIGTERM: 15 };

/** As a shell shows it. */
const statusOf = ({ exitCode, signal }: { exitCode?: number; signal?: string }) =>
  exitCode ?? 128 + NUMBERS[signal as keyof typeof NUMBERS];

const isWritten = (path: string) => () => exists(path) && read(path).endsWith('\n');

// It starts a second program in a session of its own, and both would sleep for an hour.
const sleeper = (pids: string) => `
import os, subprocess, time
other = subprocess.Popen(["sleep", "3600"], start_new_session=True)
with open(${JSON.stringify(pids)}, "w") as file:
    file.write(f"{os.getpid()} {other.pid}\\n")
time.sleep(3600)
`;

const SCENARIO = {
  'oracle.config.json': {},
  'oracle.scenarios.json': { scenarios: { run: { entry: 'main.py', claims: 'claims.py' } } },
  'claims.py': 'def claim_ran(snapshot):\n    assert snapshot\n',
};

test.each(SIGNALS.slice(0, 3))('%s ends a command that never pauses', async (signal) => {
  const marker = join(makeFolder(), 'busy');
  const spoil = `fs.writeFileSync(${JSON.stringify(marker)}, '\\n'); for (;;);`;
  const root = makeFolder({
    'nx.json': {},
    'oracle.defaults.json': { languagePackages: ['./say.mjs'] },
    'say.mjs': sayLanguage({ spoil }),
    'talk/a.say': '',
  });
  const running = cli(root, ['graph', 'talk'], {}, { forceKillAfterDelay: 30_000 });
  await waitFor(isWritten(marker));
  running.kill(signal);
  expect(statusOf(await running)).toBe(128 + NUMBERS[signal]);
});

describe.each([
  ['score', ['score', 'app']],
  ['observe', ['observe', 'app']],
])('%s', (_, args) => {
  test.each(SIGNALS)('leaves no program and no scratch folder after %s', async (signal) => {
    const [pids, temporary] = [join(makeFolder(), 'pids'), join(makeFolder(), "it's\na folder")];
    mkdirSync(temporary);
    const files = under('app', { ...SCENARIO, 'main.py': sleeper(pids) });
    const root = withTool(files, '', { command: ['{python}', 'main.py'] });
    const running = cli(root, args, { TMPDIR: temporary }, { forceKillAfterDelay: 30_000 });
    await waitFor(isWritten(pids));
    expect(list(temporary)).toHaveLength(1);
    running.kill(signal);
    expect(statusOf(await running)).toBe(128 + NUMBERS[signal]);
    for (const pid of read(pids).split(' ')) await waitFor(async () => !(await isRunning(pid)));
    await waitFor(() => list(temporary).length === 0);
  });
});

test("the next run clears a dead run's folders and files, but not a live or a kept one's", async () => {
  const temporary = makeFolder();
  const root = withTool(under('app', { 'oracle.config.json': {}, 'a.py': '' }));
  const keeping = cli(root, ['score', '--keep-scratch'], { TMPDIR: temporary });
  await keeping;
  const [kept] = list(temporary);
  const named = (pid: unknown, end: string) => kept.replace(/-\d+-\w+$/, `-${pid}-${end}`);
  const [dead, live] = [named(keeping.pid, 'dead00'), named(process.pid, 'live00')];
  writeFiles(temporary, { [`${dead}/copy/a.py`]: '', [`${live}/copy/a.py`]: '' });
  writeFiles(root, { [`app/.${dead.replace('fixture-', '')}.tmp`]: '[' });

  await cli(root, ['update'], { TMPDIR: temporary });
  expect(list(temporary).sort()).toEqual([kept, live].sort());
  expect(list(root, 'app')).toEqual(['a.py', 'expected.json', 'oracle.config.json']);
});

test('a generated test with nothing frozen beside it is cleared by thaw', async () => {
  const main = 'import importlib\nimportlib.import_module("b" + "")\n';
  const root = makeFolder({ ...SCENARIO, 'main.py': main, 'b.py': '' });
  await cli(root, ['observe', '.']);
  await cli(root, ['crystallize', '.']);
  remove(root, 'oracle.frozen.json');
  expect(exists(root, 'test_oracle_frozen_run.py')).toBe(true);
  expect(await cli(root, ['thaw', '.'])).toMatchObject({ exitCode: 0, stdout: 'run: thawed\n' });
  expect(exists(root, 'test_oracle_frozen_run.py')).toBe(false);
});
