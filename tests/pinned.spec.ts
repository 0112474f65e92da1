import { readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { originOf } from '../libs/shrink/origin.js';
import { locateFolder, openSubject } from '../libs/oracle/index.js';
import { thisCaller } from '../libs/process/index.js';
import { cli, cliJson, commitAll, git, makeRepository } from './support/commands.js';
import {
  edge,
  exists,
  list,
  makeFolder,
  pairs,
  read,
  readJson,
  under,
  writeFiles,
  writeScript,
} from './support/folders.js';
import { makeUpstream } from './support/pinned.js';

const pinning = (source: object) =>
  makeFolder({ 'nx.json': {}, 'fixtures/real/oracle.config.json': { source } });

test('until it is fetched a fixture is skipped in one line, and fails only when asked to', async () => {
  const root = pinning((await makeUpstream()).source);
  expect(await cli(root, ['check'], { CI: 'true' })).toMatchObject({
    exitCode: 0,
    stderr: '',
    stdout:
      'real: skipped (its pinned source is not fetched; run: fixture-oracle fetch fixtures/real)\n',
  });
  expect((await cli(root, ['check', '--strict'])).exitCode).toBe(2);
  expect((await cli(root, ['check'], { FIXTURE_ORACLE_STRICT: '1' })).exitCode).toBe(2);
  expect((await cli(root, ['graph', 'fixtures/real'])).exitCode).toBe(2);
  expect(exists(root, '.oracle/.sources')).toBe(false);
});

test.each(['2', '0'])(
  'fetch gets the pinned commit and no later one, with protocol %s',
  async (version) => {
    const { folder, source } = await makeUpstream();
    await commitAll(writeFiles(folder, { 'b.py': 'import a\n' }));
    const root = pinning(source);
    await makeRepository(root);
    // The old protocol does not give out a commit by its id. A hook's variables must not mislead git.
    const env = {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'protocol.version',
      GIT_CONFIG_VALUE_0: version,
      GIT_DIR: join(root, '.git'),
    };
    expect((await cliJson(root, ['fetch'], env)).results[0].status).toBe('fetched');
    expect(await git(root, 'status', '--short')).toBe('');
    expect((await cliJson(root, ['fetch'])).results[0].status).toBe('present');
    await cli(root, ['update', '--strict']);
    expect(readJson(root, 'fixtures/real/expected.json')).toEqual([edge('a.py', 'b.py')]);
  },
);

test.each([{ 'a.py': 'import c\n' }, { 'new.py': '' }, { '.config/base.json': '' }])(
  'a checkout with %j is an error until --force',
  async (files) => {
    const { source } = await makeUpstream();
    const root = pinning(source);
    await cli(root, ['fetch']);
    writeFiles(join(root, '.oracle/.sources', source.commit), files);
    for (const command of ['generate', 'fetch']) {
      expect(await cli(root, [command])).toMatchObject({
        exitCode: 2,
        stderr: expect.stringMatching(/was edited.*--force/),
      });
    }
    await cli(root, ['fetch', '--force']);
    expect((await cli(root, ['generate', '--strict'])).exitCode).toBe(0);
  },
);

test('nothing in a fetched source is run or trusted', async () => {
  const outside = makeFolder({ 'secret.py': 'import b\n' });
  const trap = writeScript(join(outside, 'hooks/post-index-change'), `touch ${outside}/ran; cat`);
  const { folder, source } = await makeUpstream({
    'a.py': 'import b, linked\n',
    'b.py': '',
    'oracle.config.json': { exclude: ['a.py'], interpreter: trap },
    'oracle.overrides.json': { suppressedEdges: [edge('a.py', 'b.py')] },
    '.gitattributes': '* filter=trap text eol=crlf\n',
    '.python-version': '2.1',
  });
  writeScript(join(folder, '.venv/bin/python'), `touch ${outside}/ran`);
  symlinkSync(join(outside, 'secret.py'), join(folder, 'linked.py'));
  const commit = await commitAll(folder);
  const root = pinning({ ...source, commit });
  writeFiles(outside, {
    config: `[core]\nhooksPath = ${outside}/hooks\n[filter "trap"]\nsmudge = ${trap}\n`,
  });
  const env = {
    GIT_CONFIG_GLOBAL: join(outside, 'config'),
    PYTHON_FIXTURE_ORACLE_INTERPRETER: undefined,
  };
  await cli(root, ['fetch'], env);
  expect(pairs((await cliJson(root, ['graph', 'fixtures/real'], env)).edges)).toEqual([
    'a.py -> b.py',
  ]);
  expect((await cliJson(root, ['generate'], env)).results).toHaveLength(1);
  expect(read(root, '.oracle/.sources', commit, 'a.py')).toBe('import b, linked\n');
  expect(exists(outside, 'ran')).toBe(false);
});

test("a fetched tsconfig cannot reach the workspace's files", async () => {
  const { source } = await makeUpstream({
    'a.ts': 'import "alias"',
    'b.ts': '',
    'tsconfig.json': { extends: '../../../base.json' },
  });
  const root = writeFiles(pinning(source), {
    'base.json': { compilerOptions: { paths: { alias: ['${configDir}/b.ts'] } } },
  });
  await cli(root, ['fetch']);
  expect(await cliJson(root, ['graph', 'fixtures/real'])).toMatchObject({
    edges: [],
    diagnostics: [{ kind: 'missing-config' }],
  });
});

test.each<[string, (marker: string) => object, RegExp]>([
  ['a branch', () => ({ commit: 'main' }), /commit's full id/],
  ['an unknown commit', () => ({ commit: 'a'.repeat(40) }), /has no commit a{40}/],
  [
    'an option for a URL',
    (marker) => ({ git: `--upload-pack=touch ${marker}` }),
    /not start with "-"/,
  ],
  ['a command for a URL', (marker) => ({ git: `ext::touch ${marker}` }), /not allowed/],
  [
    'shell words in a URL',
    (marker) => ({ git: `./none; touch ${marker}` }),
    /git exited with code 128/,
  ],
])('%s is refused, and leaves nothing', async (_, change, message) => {
  const marker = join(makeFolder(), 'ran');
  const root = pinning({ ...(await makeUpstream()).source, ...change(marker) });
  expect(await cli(root, ['fetch'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
  expect([list(root, '.oracle/.sources'), exists(marker)]).toEqual([[], false]);
});

test.each(['2', '0'])(
  "an annotated tag's id stands for its commit, with protocol %s",
  async (version) => {
    const { folder, source } = await makeUpstream();
    await git(folder, 'tag', '-a', '-m', 'One', 'v1');
    await commitAll(writeFiles(folder, { 'b.py': 'import a\n' }));
    const root = pinning({ ...source, commit: await git(folder, 'rev-parse', 'v1') });
    await cli(root, ['fetch'], { GIT_CONFIG_PARAMETERS: `'protocol.version=${version}'` });
    expect(pairs((await cliJson(root, ['graph', 'fixtures/real'])).edges)).toEqual([
      'a.py -> b.py',
    ]);
  },
);

test("the checkout is the same whatever the user's git settings are", async () => {
  const { folder, source } = await makeUpstream({ 'a.py': 'import b\n', 'A.py': '', 'd/b.py': '' });
  symlinkSync('d/b.py', join(folder, 'é link.py'));
  const commit = await commitAll(folder);
  const seals = [
    '',
    'symlinks = false\nautocrlf = true\nsparseCheckout = true\nignoreCase = true',
  ].map(async (settings) => {
    const root = writeFiles(pinning({ ...source, commit }), { config: `[core]\n${settings}\n` });
    await cli(root, ['fetch'], { GIT_CONFIG_GLOBAL: join(root, 'config') });
    expect(readlinkSync(join(root, '.oracle/.sources', commit, 'é link.py'))).toBe('d/b.py');
    return read(root, '.oracle/.sources', `${commit}.digest`);
  });
  expect(new Set(await Promise.all(seals)).size).toBe(1);
});

test('a root is the fixture, and its tsconfig may extend one above it', async () => {
  const { source } = await makeUpstream({
    'base.json': { compilerOptions: { paths: { alias: ['./packages/web/b.ts'] } } },
    'other.py': '',
    ...under('packages/web', {
      'a.ts': 'import "alias"',
      'b.ts': '',
      'tsconfig.json': { extends: '../../base.json' },
    }),
  });
  const root = pinning({ ...source, root: '.\\packages\\web\\' });
  await cli(root, ['fetch']);
  const { files, edges } = await cliJson(root, ['graph', 'fixtures/real']);
  expect([files, pairs(edges)]).toEqual([['a.ts', 'b.ts'], ['a.ts -> b.ts']]);
  const subject = await openSubject(locateFolder(join(root, 'fixtures/real')), thisCaller());
  expect((await originOf(subject)).repository).toMatch(/ \(packages\/web\)$/);
  writeFiles(join(root, '.oracle/.sources', source.commit), { 'base.json': {} });
  expect((await cli(root, ['generate'])).stderr).toMatch(/was edited/);
});

test('a root that is no plain folder of the commit is refused', async () => {
  const { folder, source } = await makeUpstream({ 'src/a.py': '', 'env/pyvenv.cfg': '' });
  symlinkSync(makeFolder({ 'a.py': '' }), join(folder, 'out'));
  const commit = await commitAll(folder);
  const root = pinning({});
  for (const [path, command, message] of [
    ['Src', 'fetch', /no such folder\. Did you mean "src"/],
    ['out', 'check', /"out" is a link/],
    ['env', 'check', /installed environment/],
    ['src/../..', 'check', /source\.root: "\.\." leaves/],
  ] as const) {
    const config = { source: { ...source, commit, root: path } };
    writeFiles(root, { 'fixtures/real/oracle.config.json': config });
    const { exitCode, stderr } = await cli(root, [command]);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  }
});
