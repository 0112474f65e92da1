import { cpSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { expectReruns, type Row } from '../support/cache-table.js';
import { edge, readJson, remove, under, type Files } from '../support/folders.js';
import { installed, Workspace } from '../support/nx.js';

const ROOTS = {
  hand: 'fixtures/hand',
  off: 'fixtures/off',
  py: 'fixtures/py',
  web: 'fixtures/web',
};
const write = (files: Files) => (workspace: Workspace) => workspace.write(files);
const notebook = (source: string) => ({ cells: [{ cell_type: 'code', source }] });
// The fixture's own copy, so that its version can be changed.
const SVELTE = 'fixtures/web/node_modules/svelte';

let workspace: Workspace;
beforeAll(async () => {
  workspace = await Workspace.create({
    ...under(ROOTS.hand, {
      'oracle.config.json': { language: 'manual' },
      'expected.json': [edge('A.kt', 'B.kt')],
      'inferred.json': [edge('A.kt', 'B.kt')],
      'A.kt': '',
      'B.kt': '',
    }),
    ...under(ROOTS.off, { 'oracle.config.json': {}, 'a.ts': '' }),
    ...under(ROOTS.py, {
      'oracle.config.json': { embeddedSources: true },
      'a.py': '',
      'n.ipynb': notebook(''),
    }),
    ...under(ROOTS.web, {
      'oracle.config.json': { embeddedSources: true, assets: true },
      'a.ts': 'import "./a.css";',
      'A.svelte': '',
    }),
  });
  cpSync(installed('svelte'), workspace.at(SVELTE), { recursive: true });
  workspace.env.NX_DAEMON = 'true';
});
afterAll(() => workspace.nx(['daemon', '--stop']));

test.each<Row>([
  ['the first run', Object.keys(ROOTS), () => {}],
  [
    'a component edited',
    ['web'],
    write({ 'fixtures/web/A.svelte': '<script>import "./a"</script>' }),
  ],
  ['a notebook edited', ['py'], write({ 'fixtures/py/n.ipynb': notebook('import a') })],
  ['an imported asset added', ['web'], write({ 'fixtures/web/a.css': '' })],
  [
    'that asset edited, and a README added',
    [],
    write(under(ROOTS.web, { 'a.css': 'p {}', 'README.md': '' })),
  ],
  ['an unread component added', ['off'], write({ 'fixtures/off/A.vue': '' })],
  ['that component edited', [], write({ 'fixtures/off/A.vue': '<template />' })],
  ['a file of another language added', ['off'], write({ 'fixtures/off/b.go': '' })],
  [
    "the components' compiler upgraded",
    ['web'],
    ({ root }) =>
      workspace.write({
        [`${SVELTE}/package.json`]: {
          ...readJson(root, SVELTE, 'package.json'),
          version: '5.999.0',
        },
      }),
  ],
  [
    'the edges of a manual fixture',
    ['hand'],
    write({ 'fixtures/hand/expected.json': [edge('B.kt', 'A.kt')] }),
  ],
])('%s reruns %j', async (_, reruns, make) => {
  await make(workspace);
  await expectReruns(workspace, ROOTS, reruns);
});

test('a manual score follows its expected.json, and a missing compiler is not served from the cache', async () => {
  const score = async () => (await workspace.nx(['run', 'hand:oracle-score'])).exitCode;
  expect(await score()).toBe(1);
  workspace.write({ 'fixtures/hand/expected.json': [edge('A.kt', 'B.kt')] });
  expect(await score()).toBe(0);
  workspace.write({ 'fixtures/hand/expected.json': [] });
  expect(await score()).toBe(1);

  remove(workspace.root, SVELTE);
  expect(await workspace.run('oracle')).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('needs svelte'),
  });
});

test('a task that only reads the graph warns of its blind spots too', async () => {
  await workspace.succeed(['run', 'off:oracle']);
  const args = ['run', 'off:oracle-update', '--excludeTaskDependencies'];
  expect((await workspace.succeed(args)).output).toContain('A.vue: .vue files are not read');
});
