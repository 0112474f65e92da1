import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import {
  exists,
  makeFolder,
  pairs,
  REPOSITORY,
  under,
  writeFiles,
  type Files,
} from '../support/folders.js';
import { sayLanguage } from '../support/languages.js';

const TALK = under('talk', { 'oracle.config.json': {}, 'a.say': 'b', 'b.say': '' });
const listing = (...languagePackages: string[]) => ({
  'oracle.defaults.json': { languagePackages },
});

const workspace = (parts = {}, files: Files = {}) =>
  makeFolder({
    'nx.json': {},
    ...listing('./tools/say.mjs'),
    'tools/say.mjs': sayLanguage(parts),
    ...TALK,
    ...files,
  });

const edgesIn = async (root: string) => pairs((await cliJson(root, ['graph', 'talk'])).edges);

async function expectRefusal(root: string, message: RegExp) {
  const { exitCode, stderr } = await cli(root, ['graph', 'talk']);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
}

describe('a language is loaded', () => {
  const asCommonJs = sayLanguage()
    .replace("import * as fs from 'node:fs'", "const fs = require('node:fs')")
    .replace('export default', 'module.exports =');
  test.each<[string, Files]>([
    ['a file', {}],
    ['a path with backslashes', listing('.\\tools\\say.mjs')],
    ['a folder of CommonJS', { ...listing('./own'), 'own/index.js': asCommonJs }],
    [
      'a folder whose manifest has only exports',
      {
        ...listing('./own'),
        'own/package.json': { name: 'own', exports: './main.mjs' },
        'own/main.mjs': sayLanguage(),
      },
    ],
    [
      'an installed package that can only be imported',
      {
        ...listing('@our/say'),
        'node_modules/@our/say/package.json': { exports: { import: './main.mjs' } },
        'node_modules/@our/say/main.mjs': sayLanguage(),
      },
    ],
  ])('from %s', async (_, files) => {
    expect(await edgesIn(workspace({}, files))).toEqual(['a.say -> b.say']);
  });

  test('with settings from its own copy of zod, which are checked and have defaults', async () => {
    const root = workspace({
      head: `import * as z from '${join(REPOSITORY, 'node_modules/zod/index.js')}';`,
      parts: 'settings: z.object({ quiet: z.boolean().default(true) })',
      spoil: 'if (sources.config.quiet) edges.length = 0;',
    });
    const configure = (config: object) => writeFiles(root, { 'talk/oracle.config.json': config });
    expect(await edgesIn(root)).toEqual([]);
    expect(await edgesIn(configure({ quiet: false }))).toEqual(['a.say -> b.say']);
    await expectRefusal(configure({ quiet: 'no' }), /config\.json:1:2: quiet: expected/);
    await expectRefusal(configure({ quite: true }), /Did you mean "quiet"/);
  });

  test('only when a fixture needs it, and never where that is forbidden', async () => {
    const head = "fs.writeFileSync('loaded', '');";
    const app = under('app', { 'oracle.config.json': { language: 'python' }, 'a.py': '' });
    const root = workspace({ head }, app);
    expect((await cli(root, ['graph', 'app'])).exitCode).toBe(0);
    expect(
      await cli(root, ['graph', 'talk'], { FIXTURE_ORACLE_NO_LANGUAGE_PACKAGES: '1' }),
    ).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/forbids running them/) });
    expect(exists(root, 'loaded')).toBe(false);
    await cli(root, ['graph', 'talk']);
    expect(exists(root, 'loaded')).toBe(true);
  });
});

describe('a package is refused with the cause', () => {
  test.each([
    ['is not installed', 'say', /"say": there is no such package\. Install it/],
    ['lacks its ./', 'tools/say.mjs', /write "\.\/tools\/say\.mjs"/],
    ['is not there', './tools/sey.mjs', /there is no such file/],
  ])('if it %s', (_, name, message) => expectRefusal(workspace({}, listing(name)), message));

  test.each([
    [
      'a newer apiVersion',
      'apiVersion: 2, later: 1',
      /has apiVersion 2, .* supports apiVersion 1\. Upgrade/,
    ],
    ['no apiVersion', 'apiVersion: undefined', /it has no apiVersion/],
    ['a mistyped key', 'tolerance: []', /Did you mean "tolerances"/],
    ['the name of another', "name: 'python'", /there is a language "python" already/],
    ['the preset of another', "presets: { madge: { command: ['x'] } }", /has a preset "madge"/],
    [
      'code files that are not there',
      "codeFiles: ['helper.lua']",
      /codeFiles: "helper\.lua" matches no file/,
    ],
  ])('if it has %s', (_, parts, message) => expectRefusal(workspace({ parts }), message));

  test.each([
    ['throws as it loads', { head: "throw new Error('no luck');" }, /loading it threw: no luck/],
    ['is not JavaScript', { head: 'let let' }, /say\.mjs is not valid JavaScript/],
    ['throws as it derives', { spoil: 'null.x;' }, /The language say: derive\(\) threw/],
    ['gives no answer', { spoil: 'return;' }, /derive\(\).*expected an object|derive\(\).*missing/],
    ['links to no node', { spoil: "edges[0].target = 'c.say';" }, /an end that is not in "files"/],
    ['has a blank identity', { methods: "identify: () => ''" }, /identify\(\): it must return/],
    ['cannot give its inputs', { parts: 'inputs: () => null.x' }, /inputs\(\) threw/],
    ['leaves a rejection unhandled', { spoil: "Promise.reject(new Error('stray'));" }, /stray/],
    ['invents a file', { spoil: "files.push('../c.say');" }, /not in the listing/],
    ['gives an edge twice', { spoil: 'edges.push(edges[0]);' }, /is there twice/],
    ['invents a provenance', { spoil: "edges[0].sites[0].provenance = 'x';" }, /not declared/],
  ])('if it %s', (_, parts, message) => expectRefusal(workspace(parts), message));
});

describe('code that can read files without naming them', () => {
  test.each([
    ['import.meta.dirname', 'import.meta.dirname'],
    ['fileURLToPath(import.meta.url)', 'import.meta.url'],
    ["new URL('.', import.meta.url)", 'the folder .'],
    ['import(name)', 'import(name)'],
  ])('such as %s must declare its files', async (code, quoted) => {
    const head = `const later = () => ${code};`;
    const { exitCode, stderr } = await cli(workspace({ head }), ['graph', 'talk']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`say.mjs uses ${quoted},`)]);
    expect(await edgesIn(workspace({ head, parts: 'codeFiles: []' }))).toHaveLength(1);
  });

  test('need not in a folder that is hashed whole, and createRequire is no such code', async () => {
    const own = sayLanguage({ head: "import '../tools/more.mjs'; import.meta.dirname;" });
    const more = "const later = () => createRequire(import.meta.url)('node:fs');";
    const files = {
      ...listing('./own'),
      'own/package.json': { main: 'a.mjs' },
      'own/a.mjs': own,
      'tools/more.mjs': more,
    };
    expect(await edgesIn(workspace({}, files))).toHaveLength(1);
  });
});

describe('a run', () => {
  const head = `import { AbsentError } from '${join(REPOSITORY, 'dist/language.js')}';
    const absent = () => { throw new AbsentError('say is not installed'); };`;
  const outcome = async (parts: object, config = {}) => {
    const root = workspace(
      { head, parts: 'codeFiles: []', ...parts },
      { 'talk/oracle.config.json': config },
    );
    const { exitCode, stdout, stderr } = await cli(root, ['generate']);
    return [exitCode, stdout + stderr];
  };

  test('is skipped if identify() finds no toolchain, though derive() would answer', async () => {
    expect(await outcome({ methods: 'identify: absent' })).toEqual([
      0,
      expect.stringMatching(/skipped \(say is not/),
    ]);
  });

  test('is not skipped by derive(), which a cache would not know of', async () => {
    expect(await outcome({ spoil: 'absent();' })).toEqual([
      2,
      expect.stringMatching(/identify\(\) must throw this/),
    ]);
  });

  test('fails if derive() never answers', async () => {
    expect(
      await outcome(
        { spoil: 'return new Promise(() => {});' },
        { limits: { timeoutSeconds: 0.2 } },
      ),
    ).toEqual([2, expect.stringMatching(/derive\(\) did not end in 0\.2 s/)]);
  });

  test('ends although the package leaves a timer', async () => {
    expect(await outcome({ spoil: 'setInterval(() => {}, 100);' })).toEqual([
      0,
      expect.stringMatching(/1 edge/),
    ]);
  });

  test("gives the config's env to the package", async () => {
    const spoil = 'throw new Error(sources.caller.environment.WORD);';
    expect(await outcome({ spoil }, { env: { WORD: 'hello' } })).toEqual([
      2,
      expect.stringMatching(/threw: hello/),
    ]);
  });
});

test("a broken package does not hide a mistake in another language's fixture", async () => {
  const files = { 'talk/oracle.config.json': { language: 'python', exclude: 'x' } };
  await expectRefusal(
    workspace({ head: "throw new Error('no luck');" }, files),
    /no luck\nWithout the packages: .*exclude: expected a list/,
  );
});

describe('the fingerprint', () => {
  const FILES = {
    'tools/rules.mjs': "export * from './deep.cjs';",
    'tools/deep.cjs': "require('lexer');",
    'tools/grammar.txt': '',
    'tools/helper.lua': '',
    'node_modules/lexer/package.json': { version: '1.0.0', dependencies: { tables: '1' } },
    'node_modules/lexer/index.js': '',
    'node_modules/tables/data.bin': '',
    'node_modules/unused/index.js': '',
  };
  const parts = {
    head: "import './rules.mjs'; new URL('grammar.txt', import.meta.url);",
    parts: "codeFiles: ['*.lua']",
  };
  const fingerprintAfter = async (files: Files) => {
    const { stdout, exitCode } = await cli(workspace(parts, { ...FILES, ...files }), [
      'fingerprint',
      'talk',
    ]);
    expect(exitCode).toBe(0);
    return stdout;
  };
  let first: Promise<string> | undefined;
  const unchanged = () => (first ??= fingerprintAfter({}));

  test.each<[string, Files]>([
    ['the entry', { 'tools/say.mjs': `${sayLanguage(parts)}// edited` }],
    [
      'a module that it imports through another',
      { 'tools/deep.cjs': "require('lexer'); // edited" },
    ],
    ['a file that it names with a URL', { 'tools/grammar.txt': 'edited' }],
    ['a declared code file', { 'tools/helper.lua': '-- edited' }],
    ['a dependency, under the same version', { 'node_modules/lexer/index.js': '// patched' }],
    ["a dependency's dependency", { 'node_modules/tables/data.bin': 'patched' }],
  ])('changes with %s', async (_, files) => {
    expect(await fingerprintAfter(files)).not.toBe(await unchanged());
  });

  test('stays the same in another folder, and with other files beside the package', async () => {
    const others = { 'tools/other.mjs': '', 'node_modules/unused/index.js': '// patched' };
    expect(await fingerprintAfter(others)).toBe(await unchanged());
  });
});
