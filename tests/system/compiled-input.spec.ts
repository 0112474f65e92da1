// How the languages that need a toolchain choose one, and what they do with bad input.
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cli, type Variables } from '../support/commands.js';
import { makeFolder, REPOSITORY, snapshot, type Files } from '../support/folders.js';
import { makeJar } from '../support/jars.js';
import { otherGo, otherJdk, rustcWithoutSources } from '../support/toolchains.js';

const GO = {
  'go.mod': 'module m\n',
  'a.go': 'package m\nvar A = b\n',
  'b.go': 'package m\nvar b = 1\n',
};
const JAVA = { 'A.java': 'class A { B b; }', 'B.java': 'class B {}' };
const C = { 'a.c': '#include "b.h"\n', 'b.h': '' };
const CSHARP = { 'A.cs': 'class A { B b; }', 'B.cs': 'class B {}' };
const RUST = { 'lib.rs': 'mod b;', 'b.rs': '' };
const RUBY = { 'a.rb': "require_relative 'é'", 'é.rb': '' };
const config = (settings: object) => ({ 'oracle.config.json': settings });

const graph = (files: Files, env: Variables = {}) =>
  cli(makeFolder({ ...config({}), ...files }), ['graph', '.'], env);

test.each<[string, Files, RegExp]>([
  [
    'a go.mod with no module',
    { ...GO, 'go.mod': 'go 1.22\n' },
    /go\.mod:1: there is no line such as "module/,
  ],
  [
    'a block that is never closed',
    { ...GO, 'go.work': '\nuse (\n.\n' },
    /go\.work:2: the block of "use"/,
  ],
  ['a system that Go lacks', { ...GO, ...config({ goos: 'linus' }) }, /goos.*Did you mean "linux"/],
  [
    'a version file that asks for an absent Go',
    { ...GO, '.go-version': '1.98.7\r\n' },
    /\.go-version asks for 1\.98\.7/,
  ],
  [
    'a pom that is not XML',
    { ...JAVA, 'pom.xml': '\n<project>\n<a></project>' },
    /pom\.xml:3: not valid XML/,
  ],
  [
    'a source root with no sources',
    { ...JAVA, ...config({ sourceRoots: ['scr'] }) },
    /sourceRoots: there is no Java file in "scr"/,
  ],
  [
    'a jar that is not there',
    { ...JAVA, ...config({ classPath: ['x.jar'] }) },
    /classPath: the fixture has no jar that is "x\.jar"/,
  ],
  [
    'a jar that is none',
    { ...JAVA, 'x.jar': 'text', ...config({ classPath: ['*.jar'] }) },
    /x\.jar is on the "classPath", and is not a jar/,
  ],
  [
    'a level that the JDK lacks',
    { ...JAVA, ...config({ release: 99 }) },
    /cannot compile for "release": 99/,
  ],
  [
    'an unknown encoding',
    { ...JAVA, ...config({ encoding: 'latin-0' }) },
    /knows no encoding "latin-0"/,
  ],
  [
    'a file past the limit',
    { ...JAVA, ...config({ limits: { sourceBytes: 12 } }) },
    /A\.java: the file has 16 bytes/,
  ],
  [
    'compile commands that are no JSON',
    { ...C, 'compile_commands.json': '[{' },
    /compile_commands\.json/,
  ],
  [
    'an include folder with no header',
    { ...C, ...config({ includePaths: ['inc'] }) },
    /includePaths: .*"inc"/,
  ],
  [
    'a platform that Clang lacks',
    { ...C, ...config({ target: 'no-such-thing' }) },
    /no-such-thing/,
  ],
  [
    'a project that is not XML',
    { ...CSHARP, 'A.csproj': '<Project>\n<a>' },
    /A\.csproj:2: not valid XML/,
  ],
  [
    'an assembly that is none',
    { ...CSHARP, 'x.dll': 'text', ...config({ assemblies: ['x.dll'] }) },
    /x\.dll/,
  ],
  ['a Cargo.toml that is not TOML', { ...RUST, 'Cargo.toml': '\n[package' }, /Cargo\.toml:2/],
  ['an empty Cargo.toml', { ...RUST, 'Cargo.toml': '' }, /Cargo\.toml: has neither a \[package\]/],
  [
    'a name that no crate can have',
    { ...RUST, 'Cargo.toml': '[package]\nname = "a b"' },
    /package\.name: may hold only/,
  ],
  [
    'a feature that no package has',
    {
      ...RUST,
      'Cargo.toml': '[package]\nname = "a"\n[features]\nfast = []',
      ...config({ features: ['fats'] }),
    },
    /no package has the feature "fats"\. Did you mean "fast"/,
  ],
  [
    'a load path with no sources',
    { ...RUBY, ...config({ loadPaths: ['scr'] }) },
    /loadPaths: there is no Ruby file in "scr"/,
  ],
  [
    'a version file that asks for an absent Ruby',
    { ...RUBY, '.ruby-version': 'ruby-9.8.7\r\n' },
    /\.ruby-version asks for 9\.8\.7/,
  ],
  [
    'Ruby that is nested too deeply',
    { ...RUBY, 'b.rb': `a = 1${' + 1'.repeat(100_000)}` },
    /b\.rb:1: .*nested too deeply/,
  ],
])('%s is refused', async (_, files, message) => {
  const { exitCode, stderr } = await graph(files);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('a version file chooses among the installed toolchains, and doctor says why', async () => {
  const HOME = makeFolder();
  otherGo('1.98.7', join(HOME, 'sdk/go1.98.7'));
  otherJdk('98.0.2', join(HOME, '.sdkman/candidates/java/98.0.2-tem'));
  const root = makeFolder({
    '.tool-versions': 'golang 1.98\njava temurin-98.0.2+13\n',
    ...{ 'go/oracle.config.json': {}, 'go/a.go': 'package m\n' },
    ...{ 'java/oracle.config.json': {}, 'java/A.java': '' },
    'nx.json': {},
  });
  const { stdout } = await cli(root, ['doctor'], { HOME });
  expect(stdout).toMatch(/Go 1\.98\.7[^]*\.tool-versions asks for 1\.98/);
  expect(stdout).toMatch(/JDK 98\.0\.2[^]*\.tool-versions asks for 98\.0\.2/);
});

test.each([GO, JAVA, C, CSHARP, RUST, RUBY])(
  'no variable and no path changes a graph, case %#',
  async (files) => {
    const root = makeFolder(
      Object.fromEntries(Object.entries(files).map(([file, text]) => [`é $x/${file}`, text])),
    );
    const env = {
      ...{ GOOS: 'plan9', GOFLAGS: '-bad', JAVA_TOOL_OPTIONS: '-bad', LC_ALL: 'C' },
      ...{
        CCC_OVERRIDE_OPTIONS: '+-bad',
        DOTNET_STARTUP_HOOKS: '/bad',
        RUSTC_WRAPPER: 'bad',
        RUBYOPT: '-rbad',
      },
    };
    const odd = await cli(root, ['graph', 'é $x'], env);
    expect(JSON.parse(odd.stdout).edges).toHaveLength(1);
    expect(odd.stdout).toBe((await graph(files)).stdout);
  },
);

test.each([
  ['FIXTURE_ORACLE_DOTNET', 'oldest-dotnet', 'csharp/projects'],
  ['FIXTURE_ORACLE_RUBY', 'oldest-ruby', 'ruby/basic'],
])('the helper works with %s=%s', async (variable, program, name) => {
  const root = makeFolder(snapshot(join(REPOSITORY, 'fixtures', name)));
  const env = { [variable]: program, FIXTURE_ORACLE_STRICT: '1' };
  const { exitCode, stdout, stderr } = await cli(root, ['check'], env);
  expect(exitCode === 0 || stdout + stderr).toBe(true);
});

test('without rust-src, Rust says what is lacking and claims no edge that needs it', async () => {
  const files = snapshot(join(REPOSITORY, 'fixtures/rust/basic'));
  const { stdout, stderr } = await graph(files, { FIXTURE_ORACLE_RUSTC: rustcWithoutSources() });
  expect(stderr).toContain('rustup component add rust-src');
  expect(JSON.parse(stdout).blindSpots).toMatchObject([{ file: 'shelf/weeding.rs', name: 'year' }]);
});

test('a jar brings no other jar, since that would not be hashed with it', async () => {
  const box = 'package box; public class Box { public static <T> T of(T item) { return item; } }';
  const files = {
    'A.java': 'class A { int n = box.Box.of(C.b).n; }',
    'B.java': 'class B { int n; }',
    'C.java': 'class C { static B b; }',
    'é/box.jar': await makeJar({ 'box/Box.java': box }),
    'é/outer.jar': await makeJar({ 'X.java': 'class X {}' }, 'Class-Path: box.jar\n'),
  };
  const edgesWith = async (jar: string) =>
    JSON.parse((await graph({ ...files, ...config({ classPath: [jar] }) }, { LC_ALL: 'C' })).stdout)
      .edges;
  expect(await edgesWith('é/box.jar')).toHaveLength(3);
  expect(await edgesWith('é/outer.jar')).toHaveLength(2);
});
