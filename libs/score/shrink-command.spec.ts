import { expect, test } from '@jest/globals';
import type { Language } from '../language/index.js';
import { shrinkCommand, shrinkCommandsAmong } from './shrink-command.js';

const language = { files: { extensions: ['.py'] } } as unknown as Language;
const outOf = (path: string, finding: Parameters<typeof shrinkCommand>[1]) =>
  shrinkCommand({ tool: 'mine', path, language }, finding).split('--out ')[1];

test('findings in files of one name, or in two fixtures, get folders of their own', () => {
  const outs = ['one', 'two'].flatMap((path) =>
    ['app.py', 'sansio/app.py', 'app.pyi', 'App.py'].flatMap((file) => [
      outOf(path, { source: file, target: 'b.py' }),
      outOf(path, { source: 'b.py', target: file }),
      ...[1, 11].map((line) => outOf(path, { file, line, column: 1, name: 'load' })),
    ]),
  );
  expect(new Set(outs.map((out) => out.toLowerCase())).size).toBe(32);
});

test.each([
  ['fixtures/shop', 'fixtures/findings/'],
  ['fixtures', 'shrunk/'],
  ['.', '../shrunk/'],
])('a finding of the fixture %s is written to %s, outside it', (path, folder) => {
  expect(outOf(path, { source: 'a.py', target: 'b.py' }).split('mine-a-b-')[0]).toBe(folder);
});

test("a score's edges keep their short folders, unless two would share one", () => {
  const pairs = ['app.py', 'sansio/App.py', 'cli.py'].map((source) => ({ source, target: 'b.py' }));
  const commands = pairs.map(shrinkCommandsAmong({ tool: 'mine', path: 'one', language }, pairs));
  expect(commands.map((command) => command.split('findings/')[1])).toEqual([
    expect.stringMatching(/^mine-app-b-\w{6}$/),
    expect.stringMatching(/^mine-App-b-\w{6}$/),
    'mine-cli-b',
  ]);
});
