import { beforeAll, expect, test } from '@jest/globals';
import { expectReruns, type Row } from '../support/cache-table.js';
import { readJson, under, type Files } from '../support/folders.js';
import { makeJar } from '../support/jars.js';
import { Workspace } from '../support/nx.js';
import { otherGo, otherJdk } from '../support/toolchains.js';

const ROOTS = { go: 'fixtures/go', java: 'fixtures/java' };
const BOTH = Object.keys(ROOTS);

const write =
  (go: Files, java: Files = {}) =>
  (workspace: Workspace) =>
    workspace.write({ ...under(ROOTS.go, go), ...under(ROOTS.java, java) });
const set = (variables: () => object) => (workspace: Workspace) =>
  Object.assign(workspace.env, variables());
const pom = (name: string, rest = '') =>
  `<project><groupId>shop</groupId><artifactId>${name}</artifactId>${rest}</project>`;
const needs = `<dependencies><dependency><groupId>shop</groupId><artifactId>lib</artifactId></dependency></dependencies>`;
const jarThatGives = (result: string) => async (workspace: Workspace) => {
  const box = `package box; public class Box { public static <T> ${result} of(T item) { return item; } }`;
  write({}, { 'jars/box.jar': await makeJar({ 'box/Box.java': box }) })(workspace);
};

let workspace: Workspace;
beforeAll(async () => {
  workspace = await Workspace.create({
    '.gitignore': 'node_modules\n.nx\n.oracle\n*.jar\ngo.work\n',
    ...under(ROOTS.go, {
      'oracle.config.json': { language: 'go' },
      'app/go.mod': 'module example.com/app\n',
      'app/main.go':
        'package main\nimport _ "embed"\nimport "example.com/lib"\n//go:embed *.txt\nvar text string\nvar _ = lib.Limit\n',
      'lib/go.mod': 'module example.com/other\n',
      'lib/free.go': '//go:build !pro\n\npackage lib\nconst Limit = 1\n',
      'lib/pro.go': '//go:build pro\n\npackage lib\nconst Limit = 9\n',
    }),
    ...under(ROOTS.java, {
      'oracle.config.json': { language: 'java', classPath: ['jars/*.jar'] },
      'app/pom.xml': pom('app'),
      'app/src/main/java/App.java': 'class App { int n = box.Box.of(Shop.item()).price; }',
      'lib/pom.xml': pom('lib'),
      'lib/code/Shop.java': 'class Shop { static Item item() { return null; } }',
      'lib/src/main/java/Item.java': 'class Item { int price; }',
    }),
  });
  await jarThatGives('Object')(workspace);
});

// To save time, a row changes both fixtures where it can. Each must rerun for its own change.
test.each<Row>([
  ['the first run', BOTH, () => {}],
  [
    'the toolchains at other paths, their variables, and files that no compiler reads',
    [],
    (one) => {
      write({ 'README.md': '', 'lib/go.sum': '' }, { 'README.md': '', 'A.class': '' })(one);
      Object.assign(one.env, { GOOS: 'windows', GOFLAGS: '-tags=pro', CLASSPATH: 'x' });
      Object.assign(one.env, { GOROOT: otherGo(), JAVA_HOME: otherJdk() });
    },
  ],
  [
    'go.mod and pom.xml',
    BOTH,
    write({ 'lib/go.mod': 'module example.com/lib\n' }, { 'app/pom.xml': pom('app', needs) }),
  ],
  [
    "a go.work that git ignores, and Gradle's settings",
    BOTH,
    write({ 'go.work': 'use ./app\nuse ./lib\n' }, { 'settings.gradle': 'include "lib"' }),
  ],
  [
    "a build tag, and Gradle's script",
    BOTH,
    write(
      { 'oracle.config.json': { language: 'go', tags: ['pro'] } },
      { 'lib/build.gradle.kts': '' },
    ),
  ],
  [
    'a file that is embedded, and a source folder',
    BOTH,
    write(
      { 'app/hello.txt': '' },
      {
        'oracle.config.json': {
          ...{ language: 'java', classPath: ['jars/*.jar'] },
          sourceRoots: ['app', 'lib'],
        },
      },
    ),
  ],
  ['a jar that git ignores', ['java'], jarThatGives('T')],
  ["Go's version", ['go'], set(() => ({ GOROOT: otherGo('1.99.0') }))],
  ["the JDK's version", ['java'], set(() => ({ JAVA_HOME: otherJdk('99.0.1') }))],
])('%s reruns %j', async (_, reruns, make) => {
  await make(workspace);
  await expectReruns(workspace, ROOTS, reruns);
});

test('those changes have reached the graphs', () => {
  const targets = (name: string, source: string) =>
    readJson(workspace.root, '.oracle', name, 'oracle/graph.json')
      .edges.filter((edge: { source: string }) => edge.source === source)
      .map((edge: { target: string }) => edge.target);
  expect(targets('go', 'app/main.go')).toEqual(['app/hello.txt', 'lib/pro.go']);
  expect(targets('java', 'app/src/main/java/App.java')).toEqual([
    'lib/code/Shop.java',
    'lib/src/main/java/Item.java',
  ]);
});

test('without the toolchains both are skipped, and no stored result stands in', async () => {
  const env = { FIXTURE_ORACLE_GO: 'no-such-go', FIXTURE_ORACLE_JDK: 'no-such-javac' };
  const { exitCode, output, cached } = await workspace.run('oracle', env);
  expect({ exitCode, cached }).toEqual({ exitCode: 0, cached: [] });
  expect(output).toContain('Install Go 1.22 or later');
  expect(output).toContain('Install a JDK, version 17 or later');
});
