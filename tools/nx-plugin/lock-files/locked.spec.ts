// Each sample was written by its package manager for one workspace, which depends on `debug`, a
// scoped package, an alias, a tarball, a copied folder, a linked folder and a member of its own.
import { createRequire } from 'node:module';
import { describe, expect, test } from '@jest/globals';
import { makeFolder, read, REPOSITORY } from '../../../tests/support/folders.js';
import { LOCK_FORMATS } from './formats.js';
import { lockedPackages } from './locked.js';

const sample = (name: string) => read(REPOSITORY, `tools/nx-plugin/lock-files/samples/${name}.txt`);
const INSTALLED = ['@jridgewell/resolve-uri', 'debug', 'ms'];

/** The witness: the names that Nx's own reader gives. */
function knownToNx(manager: string, text: string) {
  const require = createRequire(import.meta.url);
  const workspaceRoot = makeFolder({ 'node_modules/.modules.yaml': 'hoistedDependencies: {}' });
  require('nx/src/utils/workspace-root').setWorkspaceRoot(workspaceRoot);
  const parser = require(`nx/src/plugins/js/lock-file/${manager}-parser`);
  const reader = Object.keys(parser).find((name) => /^get\w+LockfileNodes$/.test(name))!;
  const result = parser[reader](text, workspaceRoot, manager === 'yarn' ? {} : undefined);
  return Object.values<{ data: { packageName: string } }>(result.nodes ?? result).map(
    ({ data }) => data.packageName,
  );
}

describe.each([
  ['npm', 'npm', ['packed']],
  ['npm-1', 'npm', []],
  ['pnpm', 'pnpm', ['packed', 'copied']],
  ['pnpm-6', 'pnpm', ['packed', 'copied']],
  ['yarn', 'yarn', ['packed', 'copied']],
  ['yarn-1', 'yarn', ['packed', 'copied']],
  ['bun', 'bun', ['packed', 'copied']],
] as const)('in the sample %s', (name, manager, local) => {
  const lockedIn = async (text: string) => [
    ...(await lockedPackages(makeFolder({ [LOCK_FORMATS[manager].fileName]: text }), {})),
  ];

  test('installed packages are found, and none that Nx would refuse', async () => {
    const locked = await lockedIn(sample(name));
    expect(locked).toEqual(expect.arrayContaining([...INSTALLED, ...local]));
    expect(locked).not.toContain('member');
    expect(knownToNx(manager, sample(name))).toEqual(expect.arrayContaining(locked));
  });

  test('a byte order mark and CRLF change nothing', async () => {
    const saved = `\uFEFF${sample(name).replaceAll('\n', '\r\n')}`;
    expect(await lockedIn(saved)).toEqual(await lockedIn(sample(name)));
  });
});

describe('of several lock files', () => {
  const only = (name: string) => ({ packages: { [`node_modules/${name}`]: { version: '1.0.0' } } });
  const files = { 'package-lock.json': only('by-npm'), 'yarn.lock': sample('yarn') };

  test('the one that Nx prefers is read', async () => {
    expect(await lockedPackages(makeFolder(files), {})).toContain('debug');
  });

  test('that of the manager in nx.json is read', async () => {
    const locked = await lockedPackages(makeFolder(files), { cli: { packageManager: 'npm' } });
    expect([...locked]).toEqual(['by-npm']);
  });

  test("none is read beside Bun's binary one", async () => {
    expect((await lockedPackages(makeFolder({ ...files, 'bun.lockb': '' }), {})).size).toBe(0);
  });

  test('none is read if nx.json tells Nx not to', async () => {
    const pluginsConfig = { '@nx/js': { analyzeLockfile: false } };
    expect((await lockedPackages(makeFolder(files), { pluginsConfig })).size).toBe(0);
  });
});

test('a broken lock file is named', async () => {
  await expect(lockedPackages(makeFolder({ 'package-lock.json': '{' }), {})).rejects.toThrow(
    /package-lock.json: the lock file cannot be read/,
  );
});
