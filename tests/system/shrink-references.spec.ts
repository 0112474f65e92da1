import { expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import { exists, list, read, readJson, snapshot, writeFiles } from '../support/folders.js';
import { answering, declare, NAMESAKES, server, withApp } from '../support/servers.js';

const filler = (name: string) => `def ${name}_one(x):\n    return x\n\n\n${name}_SIZE = 3\n`;
const CORPUS = {
  'oracle.config.json': {},
  ...Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`m${at}.py`, `import net\n${filler(`m${at}`)}`]),
  ),
  'disk.py': `${filler('disk')}def load(): pass\ndef len(): pass\n`,
  'net.py': `${filler('net')}LIMIT = 3\ndef load(): pass\n`,
  'main.py': `import m1\r\nimport net\r\ndef run():\r\n    "😀", m1\r\n    if net.LIMIT:\r\n        return "😀", net.load(), len("")\r\n`,
};
const shrinkAt = (at: string, ...more: string[]) => [
  'shrink',
  'app',
  '--tool',
  'mine',
  '--at',
  at,
  '--out',
  'small',
  ...more,
];
const linesIn = (root: string, files: string[]) =>
  files.flatMap((file) => read(root, 'small', file).match(/\n/g) ?? []).length;

test.each([
  [
    'wrong',
    'by-name',
    'main.py:6:25',
    ['disk.py', 'main.py', 'net.py'],
    { expected: ['net.py#load'], got: { id: 'disk.py#load' } },
  ],
  ['missed', 'blind', 'main.py:6:27', ['main.py', 'net.py'], { expected: ['net.py#load'] }],
  [
    'phantom',
    'by-name',
    'main.py:6:33',
    ['disk.py', 'main.py'],
    { site: { name: 'len' }, got: { id: 'disk.py#len' } },
  ],
])(
  'a %s name fails the gate, shrinks, and passes once it is mended',
  async (kind, way, at, files, record) => {
    const root = withApp(server([way]), CORPUS);
    const before = snapshot(`${root}/app`);
    const shrunk = await cliJson(root, shrinkAt(at));
    expect(shrunk).toMatchObject({ exitCode: 0, files, minimal: true, warnings: [] });
    expect(snapshot(`${root}/app`)).toEqual(before);
    expect(linesIn(root, files)).toBeLessThanOrEqual(6);
    const finding = readJson(root, 'small/oracle.finding.json');
    expect(finding).toMatchObject({ kind, origin: { line: 6 }, ...record });
    const { file, line, column, name } = finding.site;
    const text = [...read(root, 'small', file).split('\n')[line - 1]!];
    expect(text.slice(column - 1, column - 1 + name.length).join('')).toBe(name);

    const exitOf = async (command: string) => (await cli(root, [command, 'small'])).exitCode;
    expect(await exitOf('check')).toBe(0);
    expect([await exitOf('score'), await exitOf('reproduce')]).toEqual([1, 1]);
    // No threshold excuses the fault, and neither does answering nothing.
    const lenient = { minPrecision: 0, minRecall: 0 };
    for (const tool of [server([way], lenient), answering([], lenient)]) {
      declare(root, tool);
      expect(await exitOf('score')).toBe(1);
    }
    declare(root, server([]));
    expect([await exitOf('score'), await exitOf('reproduce')]).toEqual([0, 0]);
  },
);

test('--baseline records the fault as known', async () => {
  const root = withApp(server(['by-name']));
  expect(await cliJson(root, shrinkAt('main.py:3:16', '--baseline'))).toMatchObject({
    warnings: [],
  });
  expect((await cli(root, ['score', 'small'])).exitCode).toBe(0);
  expect((await cli(declare(root, server([])), ['score', 'small'])).exitCode).toBe(1);
});

test('--all shrinks one finding of each group', async () => {
  const main = `import net\n${'net.LIMIT\n'.repeat(3)}${'net.load()\n'.repeat(5)}`;
  const root = withApp(server(['blind']), { ...NAMESAKES, 'main.py': main });
  const { results } = await cliJson(root, [
    'shrink',
    'app',
    '--tool',
    'mine',
    '--all',
    '--out',
    'found',
  ]);
  expect(results).toMatchObject([{ name: 'load' }, { name: 'LIMIT' }]);
  expect(list(root, 'found')).toHaveLength(2);
});

test.each([
  ['main.py:3:12', 'the oracle and mine agree'],
  ['main.py:2:5', 'nothing to shrink'],
  ['mian.py:3:16', 'main.py'],
  ['main.py:3', 'FILE:LINE:COLUMN'],
])('--at %s is refused, and nothing is written', async (at, message) => {
  const root = withApp(server(['by-name']));
  const { exitCode, stderr } = await cli(root, shrinkAt(at));
  expect([exitCode, stderr, exists(root, 'small')]).toEqual([
    2,
    expect.stringContaining(message),
    false,
  ]);
});

test('a name that an override decides cannot be shrunk', async () => {
  const root = withApp(server(['blind']));
  const suppress = [{ file: 'main.py', container: 'run', name: 'load' }];
  writeFiles(root, { 'app/oracle.overrides.json': { suppressedReferences: suppress } });
  expect((await cli(root, shrinkAt('main.py:3:16'))).stderr).toContain('nothing to shrink');
});
