import { expect, test } from '@jest/globals';
import { cli, cliJson } from './support/commands.js';
import { makeFolder, pairs } from './support/folders.js';

const app = () =>
  makeFolder({
    'src/app/cli.py': 'import app.long\nimport app.db.store\n',
    'src/app/long.py': 'import app.db.store\n',
    'src/app/db/store.py': 'def load():\n    import app.cli\nimport app.db.rows\n',
    'src/app/db/rows.py': 'import app.db.store\n',
    'alone.py': '',
  });

test('why gives the shortest chain, by path or by module, and suggests the nearest name', async () => {
  const root = app();
  expect(
    (await cli(root, ['why', '.', 'app.cli', 'src\\app\\db\\rows.py'])).stdout.split('\n').slice(1),
  ).toEqual([
    '  src/app/cli.py:2 → src/app/db/store.py   module-import',
    '  src/app/db/store.py:3 → src/app/db/rows.py   module-import',
    '',
  ]);
  expect((await cli(root, ['why', '.', 'app.cli', 'alone'])).exitCode).toBe(1);
  expect(await cli(root, ['why', '.', 'app.cli', 'app.db.row'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "app.db.rows"'),
  });
});

test('cycles says which exist at load time', async () => {
  const shapes = async (...args: string[]) =>
    (await cliJson(app(), ['cycles', '.', ...args])).cycles.map(
      (one: { loadTime: boolean; steps: [] }) => [one.loadTime, one.steps.length],
    );
  expect(await shapes()).toEqual([
    [true, 2],
    [false, 2],
    [false, 3],
  ]);
  expect(await shapes('app.long')).toEqual([[false, 3]]);
});

test('a cycle that a call at the top level closes is perhaps at load time', async () => {
  const root = makeFolder({ 'a.py': 'import b', 'b.py': '__import__("a")' });
  expect((await cli(root, ['cycles', '.'])).stdout).toMatch(/2 files, perhaps at load time/);
});

test('a graph can focus on a file or fold to folders', async () => {
  expect((await cliJson(app(), ['graph', '.', '--focus', 'app.db.rows'])).files).toEqual([
    'src/app/db/rows.py',
    'src/app/db/store.py',
  ]);
  expect(pairs((await cliJson(app(), ['graph', '.', '--fold'])).edges)).toEqual([
    'src/app/ -> src/app/db/',
    'src/app/db/ -> src/app/',
  ]);
  expect((await cliJson(app(), ['graph', '.', '--fold', '1'])).files).toEqual(['alone.py', 'src/']);
});
