import { beforeAll, expect, test } from '@jest/globals';
import { cli } from '../support/commands.js';
import { exists, read, remove, under } from '../support/folders.js';
import { Workspace } from '../support/nx.js';

const [ORACLE, CHECK] = ['shop:oracle', 'shop:oracle-check'];
const OUTPUT = '.oracle/shop/oracle/references.json';
let workspace: Workspace;

const write = (files: object) => workspace.write(under('fixtures/shop', { ...files }));

beforeAll(async () => {
  workspace = await Workspace.create(
    under('fixtures/shop', {
      'oracle.config.json': {},
      'a.py': 'from b import f\n',
      'b.py': 'f = 1\n',
    }),
  );
  await cli(workspace.root, ['update']);
});

test.each<[string, number, string[], () => unknown]>([
  ['the first run', 0, [ORACLE, CHECK], () => {}],
  [
    'asking for references',
    1,
    [ORACLE, CHECK],
    () => write({ 'oracle.config.json': { references: true } }),
  ],
  ['an update', 0, [CHECK], () => workspace.succeed(['run', 'shop:oracle-update'])],
  ['lost outputs', 0, [], () => remove(workspace.at('.oracle'))],
  ['an edit that moves lines', 0, [ORACLE, CHECK], () => write({ 'b.py': '\nf = 1\n' })],
  ['an edit that keeps the edges', 1, [ORACLE, CHECK], () => write({ 'b.py': 'f = 1\nf = 2\n' })],
  ['undoing it', 0, [], () => write({ 'b.py': 'f = 1\n' })],
  [
    'an edit of the reviewed file',
    1,
    [CHECK],
    () => write({ 'expected.references.txt': 'a.py: import b -> b.py\n' }),
  ],
  [
    'an override',
    0,
    [ORACLE, CHECK],
    () =>
      write({ 'oracle.overrides.json': { suppressedReferences: [{ file: 'a.py', name: 'f' }] } }),
  ],
])('after %s, the check exits %i and runs %j', async (change, exitCode, ran, make) => {
  await make();
  expect(await workspace.run('oracle-check')).toMatchObject({ exitCode, ran });
  if (change === 'the first run') return expect(exists(workspace.at(OUTPUT))).toBe(false);
  const uncached = await cli(
    workspace.root,
    ['references', 'fixtures/shop', '--no-cache'],
    workspace.env,
  );
  expect(read(workspace.at(OUTPUT))).toBe(uncached.stdout);
});
