import { expect, test } from '@jest/globals';
import { cli, cliJson } from './support/commands.js';
import { makeFolder, readJson } from './support/folders.js';
import { withTool } from './support/tools.js';

test('a tool that exits right after printing a big graph is scored on all of it', async () => {
  const root = withTool(
    { 'oracle.config.json': {}, 'a.ts': "export * from './b'", 'b.ts': 'export {}' },
    "console.log(' '.repeat(3e6) + JSON.stringify(edges)); process.exit(0);",
  );
  expect((await cliJson(root, ['score'])).results).toMatchObject([{ found: 1, passed: true }]);
});

test('a golden case records all that its command printed before it exited', async () => {
  const script =
    "for (const say of [console.log, console.error]) say('x'.repeat(1e6)); process.exit(4)";
  const root = makeFolder({
    'oracle.golden.json': { command: [process.execPath, '-e', script] },
    'big/case.json': {},
  });
  await cli(root, ['golden', 'record', '.']);
  const { exitCode, stdout, stderr } = readJson(root, 'big/golden.json');
  expect([exitCode, stdout[0].length, stderr[0].length]).toEqual([4, 1e6, 1e6]);
});
