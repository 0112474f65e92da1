import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cli } from '../support/commands.js';
import { read, REPOSITORY, writeFiles } from '../support/folders.js';
import { frozenFrom, packOf, startShop } from '../support/packs.js';
import { findPython, NEWEST, OLDEST } from '../support/pythons.js';

const PLUGINS = join(REPOSITORY, 'fixtures/python/plugins');
const pytest = (cwd: string, env = {}) =>
  execa('pytest', ['-q', '-p', 'no:cacheprovider'], {
    cwd,
    env: { ...env, PYTHONDONTWRITEBYTECODE: '1' },
    reject: false,
  });

test('the generated module passes, and fails when the route moves or the claim changes', async () => {
  const { shop, env, stop } = await startShop();
  try {
    const root = await frozenFrom(packOf('/orders'));
    expect(await pytest(root, env)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('1 passed'),
    });
    shop.route = '/buy';
    expect(await pytest(root, env)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("404 from '/orders'"),
    });
    shop.route = '/orders';
    writeFiles(root, { 'claims.py': read(root, 'claims.py').replace('cake', 'bake') });
    expect(await pytest(root, { ...env, PYTHONOPTIMIZE: '1' })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('claim_ordered does not hold'),
    });
  } finally {
    stop();
  }
});

test('the plugins fixture replays under pytest, and on the oldest and the newest Python', async () => {
  expect((await pytest(PLUGINS)).stdout).toContain('1 passed');
  for (const version of [OLDEST, NEWEST]) {
    expect(
      await cli(PLUGINS, ['replay', '.', '--python', await findPython(version)]),
    ).toMatchObject({ exitCode: 0 });
  }
});
