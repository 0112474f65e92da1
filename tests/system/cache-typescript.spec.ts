import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { expectReruns, type Row } from '../support/cache-table.js';
import { list, readJson, under, type Files } from '../support/folders.js';
import { Workspace } from '../support/nx.js';
import { makeUpstream } from '../support/pinned.js';

const ROOTS = { ts: 'fixtures/ts', py: 'fixtures/py' };
const aliased = (target: string) => ({
  compilerOptions: { paths: { alias: [`\${configDir}/${target}`] } },
});
const write = (files: Files) => (workspace: Workspace) => workspace.write(files);

let workspace: Workspace;
beforeAll(async () => {
  workspace = await Workspace.create({
    ...under(ROOTS.py, { 'oracle.config.json': {}, 'a.py': '' }),
    ...under(ROOTS.ts, {
      'oracle.config.json': {},
      'a.ts': 'import "alias"; import "./data.json";',
      'b.ts': '',
      'c.ts': '',
      'tsconfig.json': { extends: ['../../shared.json', 'preset'] },
    }),
    'shared.json': {},
  });
  workspace.env.NX_DAEMON = 'true';
});
afterAll(() => workspace.nx(['daemon', '--stop']));

test.each<Row>([
  ['the first run', ['py', 'ts'], () => {}],
  ['a JSON module added', ['ts'], write({ 'fixtures/ts/data.json': {} })],
  ['expected.json', [], write({ 'fixtures/ts/expected.json': [] })],
  ['a config outside the fixture', ['ts'], write({ 'shared.json': aliased('b.ts') })],
  [
    'a missing config package installed',
    ['ts'],
    write({ 'node_modules/preset/tsconfig.json': aliased('c.ts') }),
  ],
  ['that package changed', ['ts'], write({ 'node_modules/preset/tsconfig.json': aliased('b.ts') })],
])('%s reruns %j', async (_, reruns, make) => {
  await make(workspace);
  await expectReruns(workspace, ROOTS, reruns);
});

describe('a pinned fixture', () => {
  const pinned = ['run-many', '-p', 'tag:oracle:pinned'];
  const outputs = () => list(workspace.at('.oracle/real/oracle'));

  test('is skipped until it is fetched, never after, and fails once it is edited', async () => {
    const { source } = await makeUpstream();
    workspace.write({ 'fixtures/real/oracle.config.json': { source } });
    expect(await workspace.run('oracle', {}, pinned)).toMatchObject({
      exitCode: 0,
      ran: ['real:oracle'],
    });
    expect(outputs()).toEqual(['skipped.json']);
    expect((await workspace.run('oracle', { FIXTURE_ORACLE_STRICT: '1' }, pinned)).exitCode).toBe(
      1,
    );
    await workspace.succeed(['run-many', '-t', 'oracle-fetch']);
    expect((await workspace.run('oracle', {}, pinned)).ran).toEqual(['real:oracle']);
    expect(outputs()).toEqual(['edges.json', 'graph.json']);
    expect(
      (await workspace.run('oracle', { NX_DAEMON: 'false', CI: 'true' }, pinned)).cached,
    ).toEqual(['real:oracle']);
    workspace.write({ [`.oracle/.sources/${source.commit}/b.py`]: 'import a\n' });
    expect(await workspace.run('oracle', {}, pinned)).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('was edited'),
    });
  });

  test('runs again for another root of the same commit', async () => {
    const { source } = await makeUpstream({ 'one/a.ts': '', 'two/b.ts': '' });
    for (const [root, file] of Object.entries({ one: 'a.ts', two: 'b.ts' })) {
      workspace.write({ 'fixtures/real/oracle.config.json': { source: { ...source, root } } });
      await workspace.succeed(['run-many', '-t', 'oracle-fetch']);
      expect((await workspace.run('oracle', {}, pinned)).ran).toEqual(['real:oracle']);
      expect(readJson(workspace.at('.oracle/real/oracle/graph.json')).files).toEqual([file]);
    }
    expect((await workspace.run('oracle', {}, pinned)).cached).toEqual(['real:oracle']);
  });
});
