import { symlinkSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { cli, commitAll } from '../support/commands.js';
import { under, type Files } from '../support/folders.js';
import { Workspace } from '../support/nx.js';
import { NAMESAKES, server } from '../support/servers.js';
import { plantedTool } from '../support/tools.js';

const mine = {
  command: ['node', '{workspaceRoot}/built/tool.cjs'],
  project: 'indexer',
  inputs: ['data'],
  capabilities: { on: { args: ['{workspaceRoot}/plugin.txt'] } },
  version: ['cat', 'version'],
};
const declare = (more = {}) => ({ 'oracle.tools.json': { tools: { mine: { ...mine, ...more } } } });
const build = {
  command: 'mkdir -p built && cp indexer/tool.cjs built',
  cache: true,
  outputs: ['{workspaceRoot}/built'],
};
const SCORE = ['app:oracle-score'];
let workspace: Workspace;

beforeAll(async () => {
  workspace = await Workspace.create({
    ...under('fixtures/app', {
      'oracle.config.json': {},
      'a.py': 'import b\nlog = getLogger("c")\n',
      'b.py': '',
      'c.py': '',
    }),
    ...declare(),
    'indexer/project.json': { name: 'indexer', targets: { build } },
    'indexer/tool.cjs': plantedTool(),
    'data/words.txt': '',
    version: '1',
    'plugin.txt': '',
    'linked.txt': '',
    '.gitignore': 'node_modules\n.nx\n.oracle\nbuilt\nlocal.*\n',
  });
  symlinkSync('../linked.txt', workspace.at('data/link.txt'));
  workspace.env.NX_ISOLATE_PLUGINS = 'false';
});

test.each<[string, string[], Files]>([
  ['the first run', ['app:oracle', ...SCORE, 'indexer:build'], {}],
  ['expected.json', [], { 'fixtures/app/expected.json': [] }],
  ['an ignored data file that the tool can see', SCORE, { 'fixtures/app/local.txt': '' }],
  ['a baseline', SCORE, { 'fixtures/app/oracle.baseline.json': {} }],
  ['a threshold', SCORE, declare({ minRecall: 0.9 })],
  ["the tool's version", SCORE, { version: '2' }],
  ["the tool's inputs", SCORE, { 'data/local.txt': '' }],
  ['a file behind a link in its inputs', SCORE, { 'linked.txt': '2' }],
  ['a file that a capability names', SCORE, { 'plugin.txt': '2' }],
  [
    "the tool's project",
    [...SCORE, 'indexer:build'],
    { 'indexer/tool.cjs': plantedTool('// edited') },
  ],
])('%s reruns %j', async (_, ran, files) => {
  workspace.write(files);
  expect(await workspace.run('oracle-score')).toMatchObject({ exitCode: 0, ran });
});

test("a defect in the tool's project affects scoring, and its shrunk fixture fails until it is fixed", async () => {
  await commitAll(workspace.root);
  workspace.write({ 'indexer/tool.cjs': plantedTool('linkAll(/"(\\w+)"/g);') });
  const affected = await workspace.run('oracle-score', {}, ['affected', '--base=HEAD']);
  expect(affected).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('phantom a.py → c.py'),
  });
  await cli(workspace.root, [
    'shrink',
    'fixtures/app',
    '--tool',
    'mine',
    '--source',
    'a.py',
    '--target',
    'c.py',
    '--out',
    'fixtures/new',
  ]);
  const only = ['run-many', '-p', 'new'];
  expect(await workspace.run('oracle-score', {}, only)).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('must be unresolved'),
  });
  workspace.write({ 'indexer/tool.cjs': plantedTool() });
  expect((await workspace.run('oracle-score', {}, only)).exitCode).toBe(0);
});

test('a score of references follows an edit that changes no edge, and a change of the server', async () => {
  const tools = (way: string) => ({
    'oracle.tools.json': { tools: { mine: server([way], { env: {} }) } },
  });
  const names = await Workspace.create({ ...under('fixtures/app', NAMESAKES), ...tools('blind') });
  const score = () => names.run('oracle-score');
  expect(await score()).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('no answer'),
  });
  names.write({ ...tools('by-name'), 'fixtures/app/disk.py': 'def save(): pass\n' });
  expect(await score()).toMatchObject({ exitCode: 0 });
  expect(await score()).toMatchObject({ exitCode: 0, ran: [] });
  names.write({ 'fixtures/app/disk.py': NAMESAKES['disk.py'] });
  expect(await score()).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('main.py:3:16'),
  });
});
