// Shrinking in the languages that need a toolchain.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cli, cliJson } from '../support/commands.js';
import { makeFolder, read, snapshot, under } from '../support/folders.js';
import { fixture } from '../support/own-fixtures.js';
import { shrinkCorpus, withTool } from '../support/tools.js';

// It links two files if the one has the other's name in it, so it misses what is reached through a value.
const BY_NAME = `
const all = fs.readdirSync('.', { recursive: true }).filter((file) => /\\.(go|java|c|h|cpp|hpp|cs|rs|rb)$/.test(file));
const stem = (file) => file.replace(/.*\\/|\\..*/g, '').toLowerCase();
edges = all.flatMap((source) => all.filter((target) => target !== source && !/label|titled/.test(stem(target)) && text(source).toLowerCase().includes(stem(target))).map((target) => ({ source, target })));`;

const CSC = `home=$(dirname "$(readlink -f "$(command -v dotnet)")")
DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet exec "$home"/sdk/*/Roslyn/bincore/csc.dll -recurse:*.cs \\
  $(printf -- '-r:%s ' "$home"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll)`;

test.each([
  [
    'go/basic',
    'main.go',
    'shelf/label.go',
    'shelf/weeding.go',
    ['go', 'vet', './...'],
    /^package [^]*label\(\)/i,
    'Emma',
  ],
  [
    'java/basic',
    'library/Main.java',
    'library/shelf/Titled.java',
    'library/shelf/Weeding.java',
    ['javac', '-d', 'out', 'library/Main.java'],
    /^package [^]*label\(\)/i,
    'Emma',
  ],
  [
    'c/basic',
    'main.c',
    'shelf/label.c',
    'shelf/weeding.c',
    ['clang', '-fsyntax-only', 'main.c'],
    /describe\(/,
    'Emma',
  ],
  [
    'cpp/basic',
    'main.cpp',
    'shelf/label.cpp',
    'shelf/weeding.cpp',
    ['clang', '-fsyntax-only', 'main.cpp'],
    /describe\(/,
    'Emma',
  ],
  [
    'csharp/basic',
    'Program.cs',
    'shelf/Label.cs',
    'shelf/Weeding.cs',
    ['sh', '-c', CSC],
    /Describe\(/,
    'Emma',
  ],
  [
    'rust/basic',
    'main.rs',
    'shelf/label.rs',
    'shelf/weeding.rs',
    ['rustc', '--edition=2021', '--test', '--emit=metadata', 'main.rs'],
    /describe\(/,
    'Emma',
  ],
  [
    'ruby/basic',
    'main.rb',
    'shelf/label.rb',
    'shelf/weeding.rb',
    ['ruby', '-c', 'main.rb'],
    /Library::Book/,
    'require',
  ],
])(
  'a missed edge in %s shrinks to code that still compiles',
  async (name, source, target, idle, check, kept, cut) => {
    const root = withTool(under('corpus', fixture(name)), BY_NAME);
    const { exitCode, stderr } = await cli(
      root,
      shrinkCorpus('small', '--source', source, '--target', target),
    );
    expect(exitCode === 0 || stderr).toBe(true);
    const files = snapshot(join(root, 'small'));
    expect(Object.keys(files)).not.toContain(idle);
    expect(read(root, 'small', source)).toMatch(kept);
    expect(read(root, 'small', source)).not.toContain(cut);
    const cwd = makeFolder();
    cpSync(join(root, 'small'), cwd, { recursive: true });
    await execa(check[0], check.slice(1), { cwd });
    expect(await cliJson(root, ['reproduce', 'small'])).toMatchObject({ reproduced: true });
  },
);
