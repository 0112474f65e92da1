import { beforeAll, expect, test } from '@jest/globals';
import { cli } from '../support/commands.js';
import { under, type Files } from '../support/folders.js';
import { Workspace } from '../support/nx.js';

const GUARD = 'code:oracle-guard';
const GOLDEN = 'suite:oracle-golden';
const rules = (more = {}) => ({
  language: 'typescript',
  layers: ['ui', 'db'],
  globalState: {},
  ...more,
});
let workspace: Workspace;

beforeAll(async () => {
  workspace = await Workspace.create({
    ...under('code', {
      'oracle.rules.json': rules(),
      'ui/a.ts': 'import "../db/b"',
      'db/b.ts': '',
      'test.py': '',
    }),
    ...under('suite', {
      'oracle.golden.json': { command: ['cat', '{workspaceRoot}/tool/text'], inputs: ['tool'] },
      'one/case.json': {},
    }),
    'tool/text': 'hello',
  });
  workspace.env.NX_ISOLATE_PLUGINS = 'false';
  await cli(workspace.root, ['golden', 'record', 'suite']);
});

test('rules or a suite alone infer only their own target', async () => {
  for (const task of [GUARD, GOLDEN]) {
    const [project, target] = task.split(':');
    expect(
      Object.keys(
        JSON.parse((await workspace.succeed(['show', 'project', project, '--json'])).stdout)
          .targets,
      ),
    ).toEqual([target]);
  }
});

const WRITE = { 'code/test.py': 'import os\nos.chdir("/")' };
const ROW =
  '{file: test.py, qualname: <module>, kind: cwd, count: 1, class: transitional, reason: r}';
const IMPORT_ROW =
  '{file: db/b.ts, target: ui/a.ts, rule: layers, count: 1, class: transitional, reason: r}';

test.each<[string, number, string[], Files]>([
  ['the first run', 0, [GUARD, GOLDEN], {}],
  ['a README', 0, [], { 'code/README.md': '' }],
  ['a write in Python', 1, [GUARD], WRITE],
  [
    'a row for it',
    0,
    [GUARD],
    { 'code/oracle.allowlist/a.yaml': `files: [test.py]\nrows: [${ROW}]` },
  ],
  ['an import that breaks a rule', 1, [GUARD], { 'code/db/b.ts': 'import "../ui/a"' }],
  [
    'a row for that',
    0,
    [GUARD],
    { 'code/oracle.allowlist/b.yaml': `files: [db/b.ts]\nimports: [${IMPORT_ROW}]` },
  ],
  ['a mended import, whose row is stale', 1, [GUARD], { 'code/db/b.ts': '' }],
  [
    "a rule, and the command's input",
    1,
    [GUARD, GOLDEN],
    { 'code/oracle.rules.json': rules({ layers: ['db', 'ui'] }), 'tool/text': 'hullo' },
  ],
])('%s exits %i and runs %j', async (_, exitCode, ran, files) => {
  workspace.write(files);
  expect(await workspace.run('oracle-guard,oracle-golden')).toMatchObject({ exitCode, ran });
});
