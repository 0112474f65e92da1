// What reruns the oracle in C, C++, C#, Rust and Ruby.
import { beforeAll, expect, test } from '@jest/globals';
import { expectReruns, type Row } from '../support/cache-table.js';
import { readJson, under, type Files } from '../support/folders.js';
import { Workspace } from '../support/nx.js';
import { otherToolchains } from '../support/toolchains.js';

const ALL = ['c', 'cpp', 'csharp', 'ruby', 'rust'];
const ROOTS = Object.fromEntries(ALL.map((name) => [name, `fixtures/${name}`]));

const write = (files: Files) => (workspace: Workspace) => workspace.write(under('fixtures', files));
const project = (symbol: string) =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><DefineConstants>${symbol}</DefineConstants></PropertyGroup></Project>`;
const manifest = (features: string) =>
  `[package]\nname = "app"\nedition = "2021"\n[features]\ndefault = [${features}]\npro = []\n`;

let workspace: Workspace;
beforeAll(async () => {
  workspace = await Workspace.create({
    '.gitignore': 'node_modules\n.nx\n.oracle\nbuild\n',
    ...under('fixtures', {
      ...Object.fromEntries(
        ALL.map((language) => [`${language}/oracle.config.json`, { language }]),
      ),
      'c/main.c': '#ifdef PRO\n#include "pro.h"\n#endif\n',
      'c/pro.h': '',
      'cpp/main.cpp': '#include "choice"\n#ifdef PRO\n#include "pro.h"\n#endif\n',
      'cpp/choice': '',
      'cpp/pro.h': '',
      'csharp/App.csproj': project('FREE'),
      'csharp/Main.cs': 'class Main {\n#if PRO\nPro pro;\n#endif\n}',
      'csharp/Pro.cs': 'class Pro { }',
      'ruby/app.gemspec': 'Gem::Specification.new',
      'ruby/main.rb': "require 'pro'",
      'ruby/code/pro.rb': '',
      'rust/Cargo.toml': manifest(''),
      'rust/src/lib.rs':
        '#[cfg(feature = "pro")]\nmod pro;\nconst TEXT: &str = include_str!("text.txt");\n',
      'rust/src/pro.rs': '',
    }),
  });
});

// To save time, a row changes every fixture where it can. Each must rerun for its own change.
test.each<Row>([
  ['the first run', ALL, () => {}],
  [
    'the toolchains at other paths, their variables, and files that no compiler reads',
    [],
    (one) => {
      write(Object.fromEntries(ALL.map((name) => [`${name}/README.md`, ''])))(one);
      write({ 'csharp/obj/Made.cs': 'class Pro {}', 'rust/Cargo.lock': '' })(one);
      const steering = { CPATH: '/', RUSTFLAGS: '--cfg=pro', RUBYOPT: '-rabsent', RUBYLIB: 'code' };
      Object.assign(one.env, steering, otherToolchains());
    },
  ],
  [
    'the manifests, one of which git ignores, and a header with no extension',
    ALL,
    write({
      'c/build/compile_commands.json': [{ directory: '..', file: 'main.c', command: 'cc -DPRO' }],
      'cpp/choice': '#define PRO\n',
      'csharp/App.csproj': project('PRO'),
      'ruby/app.gemspec': "Gem::Specification.new { |spec| spec.require_paths = ['code'] }",
      'rust/Cargo.toml': manifest('"pro"'),
    }),
  ],
  ['a file that `include_str!` names', ['rust'], write({ 'rust/src/text.txt': '' })],
  ["the toolchains' versions", ALL, (one) => Object.assign(one.env, otherToolchains(true))],
])('%s reruns %j', async (_, reruns, make) => {
  await make(workspace);
  await expectReruns(workspace, ROOTS, reruns);
});

test('those changes have reached the graphs', () => {
  const targets = ALL.map((name) =>
    readJson(workspace.root, '.oracle', name, 'oracle/graph.json').edges.map(
      (edge: { target: string }) => edge.target,
    ),
  );
  expect(targets).toEqual([
    ['pro.h'],
    ['choice', 'pro.h'],
    ['Pro.cs'],
    ['code/pro.rb'],
    ['src/pro.rs', 'src/text.txt'],
  ]);
});

test('without the toolchains all are skipped, and no stored result stands in', async () => {
  const variables = ['CLANG', 'DOTNET', 'RUST_ANALYZER', 'RUBY'];
  const env = Object.fromEntries(variables.map((name) => [`FIXTURE_ORACLE_${name}`, 'absent']));
  const { exitCode, output, cached } = await workspace.run('oracle', env);
  expect({ exitCode, cached }).toEqual({ exitCode: 0, cached: [] });
  for (const remedy of [
    'Install Clang',
    'Install the .NET SDK',
    'rustup component',
    'Install Ruby',
  ])
    expect(output).toContain(remedy);
});
