import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { makeFolder, read, REPOSITORY, under, type Files } from '../support/folders.js';
import { installed, tarball } from '../support/nx.js';

describe('the tarball', () => {
  const packed = async (file: string) =>
    (await execa('tar', ['-xzOf', await tarball(), `package/${file}`])).stdout;

  test.each([
    ['publint', ['--strict']],
    // Every Node that we support can require() an ES module, as the install test shows.
    ['attw', ['--no-definitely-typed', '--ignore-rules', 'cjs-resolves-to-esm']],
  ])('passes %s', async (command, args) => {
    const { exitCode, all } = await execa(
      installed(`.bin/${command}`),
      [await tarball(), ...args],
      {
        all: true,
        reject: false,
      },
    );
    expect({ exitCode, all }).toEqual({
      exitCode: 0,
      all: expect.stringMatching(/All good|No problems/),
    });
  });

  test('has our licence, and those of what it bundles', async () => {
    expect(await packed('LICENSE')).toMatch(
      /^MIT License\n\nCopyright .* the nx-fixture-oracle authors/,
    );
    const notices = await packed('dist/THIRD-PARTY-LICENSES.txt');
    for (const text of [
      '\nzod ',
      '\n@dagrejs/graphlib ',
      'Buf Technologies',
      'Google Inc.',
      'Yarn Contributors',
    ])
      expect(notices).toContain(text);
    expect(await packed('dist/report/main.js')).toContain(read(installed('preact/LICENSE')).trim());
  });
});

describe('the notices', () => {
  const packageOf = (name: string, files: Files, license = 'MIT') =>
    under(`node_modules/${name}`, {
      'package.json': { name, version: '1.0.0', license },
      'index.js': '',
      ...files,
    });
  const script = `import { noticesFor } from ${JSON.stringify(join(REPOSITORY, 'tools/build/notices.js'))};
    console.log(noticesFor(['node_modules/outer/index.js']));`;
  const noticesIn = (files: Files) =>
    execa('node', ['--input-type=module', '-e', script], { cwd: makeFolder(files), reject: false });
  const HOLDS_INNER = {
    LICENSE: 'outer terms',
    'index.js.map': { sources: ['../node_modules/inner/a.ts'] },
  };

  test('hold licences, NOTICE files, headers, and packages inside packages', async () => {
    const files = { ...HOLDS_INNER, NOTICE: 'outer notice', 'index.js': '// Copyright someone\n' };
    const { stdout } = await noticesIn({
      ...packageOf('outer', files, 'Apache-2.0'),
      ...packageOf('inner', { 'LICENCE.md': 'inner terms' }, '(GPL-3.0 OR MIT)'),
    });
    expect(stdout).toMatch(/inner terms[^]*outer terms\s+outer notice\s+Copyright someone/);
  });

  test.each([
    ['no licence text', packageOf('outer', { NOTICE: 'x' }), /outer .* no licence text/],
    ['an empty one', packageOf('outer', { LICENSE: '\n' }), /outer .* no licence text/],
    [
      'a licence that asks for more',
      packageOf('outer', { LICENSE: 'x' }, '(MIT AND GPL-3.0)'),
      /its licence is/,
    ],
    [
      'an inner package that is not installed',
      packageOf('outer', HOLDS_INNER),
      /holds code of inner/,
    ],
  ])('stop the build at %s', async (_, files, message) => {
    expect(await noticesIn(files)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(message),
    });
  });
});
