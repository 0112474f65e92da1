import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cli } from './support/commands.js';
import {
  exists,
  list,
  makeFolder,
  read,
  readJson,
  remove,
  REPOSITORY,
  writeFiles,
  type Files,
} from './support/folders.js';

const TOOL = `
const fs = require('node:fs');
fs.writeFileSync('out.bin', Buffer.from([0, 255]));
fs.writeFileSync('out.txt', fs.readFileSync(0) + process.argv[2] + process.env.WORD + '\\n');
fs.rmSync('.input');
console.log(process.cwd(), process.env.HOME, 'at ' + Date.now());
console.error('note');
`;
const suite = (settings = {}, files: Files = {}) =>
  makeFolder({
    'oracle.golden.json': {
      command: [process.execPath, 'tool.cjs'],
      replacements: [{ pattern: 'at \\d+', with: 'at <TIME>' }],
      ...settings,
    },
    'tool.cjs': TOOL,
    'one/case.json': { args: ['$b '], stdin: 'a ', env: { WORD: 'c' }, absent: ['never.txt'] },
    'one/.input': '',
    ...files,
  });
const golden = (root: string, mode: string) => cli(root, ['golden', mode, '.']);

test('a case fails until it is recorded, and the record is the same on every run', async () => {
  const root = suite();
  expect(await golden(root, 'verify')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('never recorded'),
  });
  await golden(root, 'record');
  expect(readJson(root, 'one/golden.json')).toEqual({
    version: 1,
    exitCode: 0,
    stdout: ['<TMP> <TMP>/home at <TIME>', ''],
    stderr: ['note', ''],
    files: { 'out.bin': { base64: 'AP8=' }, 'out.txt': ['a $b c', ''] },
    absent: ['.input', 'never.txt'],
  });
  expect([(await golden(root, 'verify')).exitCode, list(root, 'one')]).toEqual([
    0,
    ['.input', 'case.json', 'golden.json'],
  ]);
  remove(root, 'one');
  expect(await golden(root, 'verify')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('no case'),
  });
});

test('each kind of change fails, with its diff', async () => {
  const root = suite({ timeout: 3 });
  await golden(root, 'record');
  const changes: [string, RegExp][] = [
    [TOOL.replace('255', '254'), /out\.bin differs/],
    [TOOL.replace("'note'", "'notes'"), /stderr differs:\n {2}- note\n {2}\+ notes/],
    [TOOL.replace("'\\n'", "'\\r\\n'"), /out\.txt differs[^]*\\r/],
    [TOOL.replace("fs.rmSync('.input');", ''), /\.input was absent/],
    [`${TOOL}fs.writeFileSync('more', '');`, /more is newly written/],
    [`${TOOL}process.exitCode = 3;`, /exit code was 0, and is 3/],
    [`${TOOL}for (;;);`, /did not end in 3 s/],
  ];
  for (const [tool, message] of changes) {
    expect(await golden(writeFiles(root, { 'tool.cjs': tool }), 'verify')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(message),
    });
  }
});

test('files that a replacement gives one name are still told apart', async () => {
  const writing = (...names: string[]) => ({
    'tool.cjs': names.map((name) => `require('node:fs').writeFileSync('${name}', 'x');`).join(''),
  });
  const root = suite({ replacements: [{ pattern: '\\d+', with: 'N' }] }, writing('p1', 'p2'));
  await golden(root, 'record');
  expect((await golden(writeFiles(root, writing('p3', 'p4')), 'verify')).exitCode).toBe(0);
  expect((await golden(writeFiles(root, writing('p2')), 'verify')).exitCode).toBe(1);
});

test('a Python leg must give the same files and the same success', async () => {
  const leg = (text: string, result: string) => ({
    'leg.py': `def run(args, stdin):\n    open("out", "w").write(${text})\n    return ${result}\n`,
  });
  const settings = {
    command: ['{python}', '-c', 'import sys; open("out", "w").write(sys.stdin.read())'],
    inProcess: { module: 'leg.py', export: 'run' },
  };
  expect((await golden(suite(settings, leg('stdin', '0')), 'record')).exitCode).toBe(0);
  for (const files of [leg('"other"', 'None'), leg('stdin', '2')]) {
    const root = suite(settings, files);
    expect([(await golden(root, 'record')).stdout, exists(root, 'one/golden.json')]).toEqual([
      expect.stringContaining('in-process leg differs'),
      false,
    ]);
  }
  expect((await golden(suite(settings, { 'leg.py': '' }), 'record')).exitCode).toBe(2);
});

test("one byte of the merge driver's output fails its suite", async () => {
  const root = makeFolder({
    'nx.json': {},
    'package.json': { type: 'module' },
  });
  for (const path of ['dist', 'tests/golden'])
    cpSync(join(REPOSITORY, path), join(root, path), { recursive: true });
  const chunk = list(root, 'dist').find(
    (name) => name.endsWith('.js') && read(root, 'dist', name).includes('<<<<<<< ours'),
  )!;
  writeFiles(root, {
    [`dist/${chunk}`]: read(root, 'dist', chunk).replace('<<<<<<< ours', '<<<<<<< Ours'),
  });
  const { exitCode, stdout } = await cli(root, [
    'golden',
    'verify',
    'tests/golden/merge-driver',
    '--case',
    'frozen-conflict',
  ]);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('+ <<<<<<< Ours')]);
});
