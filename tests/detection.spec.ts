// Which language a folder is taken to be in. None of this needs a toolchain but Python's.
import { describe, expect, test } from '@jest/globals';
import { cli, cliJson } from './support/commands.js';
import { edge, makeFolder, readJson, under, type Files } from './support/folders.js';

const GO = {
  'go.mod': 'module m\n',
  'a.go': 'package m\n',
  'b.go': 'package m\n',
  'c.go': 'package m\n',
};
const JAVA = { 'A.java': 'class A {}', 'B.java': 'class B {}', 'C.java': 'class C {}' };
const SCRIPTS = { 'build.py': 'import steps\n', 'steps.py': '' };

describe('init', () => {
  const ROWS: [string, Files, string][] = [
    ['go', GO, 'go'],
    ['java', JAVA, 'java'],
    ['c', { 'a.c': '', 'a.h': '' }, 'c'],
    ['cpp', { 'a.c': '', 'b.c': '', 'a.h': '', 'b.cpp': '' }, 'cpp'],
    ['csharp', { 'A.cs': '' }, 'csharp'],
    ['rust', { 'lib.rs': '' }, 'rust'],
    ['ruby', { 'a.rb': '' }, 'ruby'],
    ['scripts-beside-go', { ...GO, ...SCRIPTS }, 'go'],
    ['go-beside-java', { ...JAVA, 'tool.go': 'package main\n' }, 'java'],
    ['a-tie', { ...SCRIPTS, 'A.java': '', 'B.java': '' }, 'python'],
    [
      'reviewed-as-python',
      { ...GO, ...SCRIPTS, 'expected.json': [edge('build.py', 'steps.py')] },
      'python',
    ],
    ['guarded-as-python', { ...GO, ...SCRIPTS, 'oracle.rules.json': { noCycles: true } }, 'python'],
  ];

  test('takes the language with the most files, unless the folder is in use in another', async () => {
    const root = makeFolder(
      Object.assign({ 'nx.json': {} }, ...ROWS.map(([name, files]) => under(name, files))),
    );
    const { stdout, exitCode } = await cli(root, ['init', ...ROWS.map(([name]) => name)]);
    expect(exitCode).toBe(0);
    expect(
      ROWS.map(([name]) => [name, readJson(root, `${name}/oracle.config.json`).language]),
    ).toEqual(ROWS.map(([name, , language]) => [name, language]));
    expect(stdout).toMatch(
      /scripts-beside-go.*\n {2}Chose go \(3 files\) over python \(2 files\)\. To choose another, set "language": "python".*--lang python/,
    );
    expect(stdout.match(/Chose/g)).toHaveLength(5);
  });

  test('takes the language of --lang, and says when a config is in its way', async () => {
    const root = makeFolder({ ...GO, ...SCRIPTS });
    const first = await cliJson(root, ['init', '.', '--lang', 'python']);
    expect(first.results).toMatchObject([{ language: 'python' }]);
    expect(first.stderr).toMatch(/leaves out 3 Go files.*"language": "go"/);
    const second = await cli(root, ['init', '.', '--lang', 'go']);
    expect(second.stderr).toContain('To make the language go, set "language" in it.');
    expect(readJson(root, 'oracle.config.json').language).toBe('python');
  });

  test('knows another name for a language', async () => {
    const { stderr, exitCode } = await cli(makeFolder(GO), ['init', '.', '--lang', 'golang']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Did you mean "go"?')]);
  });
});

describe('a fixture whose config names no language, with more Go than Python', () => {
  const fixture = (files: Files) => makeFolder({ 'oracle.config.json': {}, ...GO, ...files });

  test('keeps the edges that the first release gave it', async () => {
    const root = fixture({ ...SCRIPTS, 'expected.json': [edge('build.py', 'steps.py')] });
    const { stderr, exitCode } = await cli(root, ['check']);
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining('leaves out 3 go files')]);
  });

  test('does not pass on an empty graph, and says how to read the Go', async () => {
    const { stderr, exitCode } = await cli(
      fixture({ 'x.py': '', 'y.py': '', 'expected.json': [] }),
      ['check'],
    );
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringContaining('To read the Go, set "language": "go".'),
    ]);
  });
});
