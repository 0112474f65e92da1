// Scoring and guarding in the languages that need a toolchain.
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import { makeFolder, snapshot, under, writeFiles, type Files } from '../support/folders.js';
import { makeJar } from '../support/jars.js';
import { fixture } from '../support/own-fixtures.js';

async function scoreOf(preset: string, files: Files) {
  const root = makeFolder({
    'oracle.tools.json': { tools: { [preset]: { preset } } },
    ...under('app', files),
  });
  const before = snapshot(join(root, 'app'));
  const { results, stderr } = await cliJson(root, ['score'], { GOFLAGS: '-mod=bad' });
  expect(snapshot(join(root, 'app'))).toEqual(before);
  return { ...results[0], stderr };
}

const FAIR = { passed: true, stderr: '', references: { wrong: [], missed: [], phantoms: [] } };

test('the real gopls is scored fairly, with a tag and a module that is absent', async () => {
  const score = await scoreOf('gopls', {
    'oracle.config.json': { tags: ['pro'], exclude: ['free.go'] },
    'go.mod': 'module example.com/app\ngo 1.22\nrequire example.com/log v1.0.0\n',
    'main.go':
      'package app\nimport "example.com/log"\ntype T struct{ log.Base }\nvar _, _ = "😀é", limit + log.Size\n',
    'free.go': '//go:build !pro\n\npackage app\nconst limit = 1\n',
    'pro.go': '//go:build pro\n\npackage app\nconst limit = 9\n',
  });
  expect(score).toMatchObject({ ...FAIR, references: { ...FAIR.references, right: 1 } });
});

test('the real jdtls is scored fairly, with two modules and a jar', async () => {
  const box = 'package box; public class Box { public static <T> T of(T item) { return item; } }';
  const score = await scoreOf('jdtls', {
    ...fixture('java/maven'),
    // It gives no answer for the import of a method that has overloads.
    'station/src/test/java/weather/station/ReportTest.java': 'package weather.station;\n',
    'oracle.config.json': { classPath: ['box.jar'] },
    'box.jar': await makeJar({ 'box/Box.java': box }),
    'units/src/main/java/weather/units/Use.java':
      'package weather.units;\nclass Use { String s = "😀é" + box.Box.of(this).s; }\n',
  });
  expect(score).toMatchObject(FAIR);
  expect(score.references.right).toBeGreaterThan(8);
});

test.each(['c/commands', 'cpp/basic'])('the real clangd is scored fairly on %s', async (name) => {
  const score = await scoreOf('clangd', fixture(name));
  expect(score).toMatchObject(FAIR);
  expect(score.references.right).toBeGreaterThan(5);
});

test.each([
  ['c/basic', 'shelf_add'],
  ['cpp/basic', 'describe'],
  ['csharp/basic', 'Describe'],
  ['rust/basic', 'describe'],
  ['ruby/basic', 'FORMAT'],
])('the real ctags finds the members of %s, and no local', async (name, member) => {
  const { right, wrong, missed } = (await scoreOf('ctags', fixture(name))).references;
  const failed = [...wrong, ...missed].map((one) => one.name);
  expect(right).toBeGreaterThan(3);
  expect(failed).toContain('one');
  expect(failed).not.toContain(member);
});

test('rust-analyzer gets no figure, by its preset or by its path', async () => {
  const own = { command: ['/usr/bin/rust-analyzer'], format: 'lsp', version: ['echo', '1'] };
  const tools = { preset: { preset: 'rust-analyzer' }, own };
  const root = makeFolder({
    'oracle.tools.json': { tools },
    ...under('app', fixture('rust/basic')),
  });
  const { stdout, stderr } = await cli(root, ['score']);
  expect((stdout + stderr).match(/not scored against itself/g)).toHaveLength(2);
  expect(stdout).not.toMatch(/\d\.\d{3}/);
});

test.each([
  ['go-list', 'go/workspace'],
  ['jdeps', 'java/maven'],
])('the real %s agrees on %s', async (preset, name) => {
  expect(await scoreOf(preset, fixture(name))).toMatchObject({
    passed: true,
    precision: 1,
    recall: 1,
  });
});

test('jdeps says why it cannot read code that does not compile', async () => {
  const { error } = await scoreOf('jdeps', {
    'oracle.config.json': {},
    'A.java': 'class A extends lib.B {}',
  });
  expect(error).toMatch(/A\.java:1 does not compile[^]*"classPath"/);
});

test.each([
  ['c/basic', 'main.c', 'describe', 'function', 'shelf/label.c'],
  ['cpp/basic', 'main.cpp', 'describe', 'function', 'shelf/label.cpp'],
  ['csharp/basic', 'Program.cs', 'Describe', 'function', 'shelf/Label.cs'],
  ['rust/basic', 'main.rs', 'describe', 'function', 'shelf/label.rs'],
  ['ruby/basic', 'main.rb', 'FORMAT', 'variable', 'shelf/label.rb'],
])(
  'a probe in %s finds its definition, and is held to the oracle',
  async (folder, path, name, kind, target) => {
    const probe = `[[probe]]\nname = "${name}"\nfind = "${name}"\nkind = "${kind}"\npath = "${path}"\nforbid_resolved = true\n`;
    const root = makeFolder({ ...fixture(folder), 'inferred.json': [], 'oracle.toml': probe });
    const { exitCode, stderr } = await cli(root, ['score']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`links ${path} to ${target}.`)]);
  },
);

test.each([
  ['go/basic', ['shelf', 'main.go'], 'shelf/shelf.go'],
  ['java/basic', ['library/shelf', 'library/Main.java'], 'library/Main.java:7'],
  ['c/commands', ['units', 'station'], 'station/report.c:1'],
  ['csharp/projects', ['Units', 'Station'], 'Station/Report.cs:1'],
  ['rust/workspace', ['units', 'station'], 'station/src/lib.rs:1'],
  ['ruby/gem', ['lib', 'test'], 'test/helper.rb:1'],
])(
  'the guard finds a forbidden edge in %s, and only that way round',
  async (name, layers, line) => {
    const root = makeFolder({ ...fixture(name), 'oracle.rules.json': { layers } });
    const broken = await cli(root, ['guard']);
    expect([broken.exitCode, broken.stdout]).toEqual([1, expect.stringContaining(line)]);
    writeFiles(root, { 'oracle.rules.json': { layers: [...layers].reverse() } });
    expect((await cli(root, ['guard'])).exitCode).toBe(0);
  },
);

test.each<[string, Files]>([
  [
    'a file for another system',
    {
      'go.mod': 'module m\n',
      'high/a.go': 'package high\n',
      'low/b.go': 'package low\n',
      'low/b_windows.go': 'package low\nimport _ "m/high"\n',
    },
  ],
  ['a Kotlin file', { 'high/A.java': 'class A {}', 'low/B.java': 'class B {}', 'low/C.kt': '' }],
  [
    'a method reference that javac skips',
    { 'high/A.java': 'class A {}', 'low/B.java': 'class B { lib.Task task = A::new; }' },
  ],
  [
    'an include that is off',
    { 'high/a.h': '', 'low/b.c': '#ifdef X\n#include "../high/a.h"\n#endif' },
  ],
  [
    'a branch of C# that is off',
    { 'high/A.cs': 'class A {}', 'low/B.cs': 'class B {\n#if X\nA a;\n#endif\n}' },
  ],
  [
    'the rules of a macro',
    {
      'lib.rs': 'mod high; mod low;',
      'high/mod.rs': 'pub fn run() {}',
      'low/mod.rs': 'macro_rules! go { () => { $crate::high::run() } }',
    },
  ],
  [
    "a constant that a gem's class may hide",
    { 'high/a.rb': 'A = 1', 'low/b.rb': 'class B < Gem::Base; A; end' },
  ],
])('the guard does not pass on %s', async (_, files) => {
  const root = makeFolder({ ...files, 'oracle.rules.json': { layers: ['high', 'low'] } });
  const { exitCode, stderr } = await cli(root, ['guard']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('could hide a violation')]);
});
