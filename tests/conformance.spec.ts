import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { checkLanguage } from '../tools/api/language.js';
import { makeFolder, type Files } from './support/folders.js';
import { sayLanguage } from './support/languages.js';

const CASE =
  'A word names a file.\n--- a.say\nb\n--- b.say\n--- notes.md\n=== edges\na.say -> b.say names word\n';

async function problemsOf(parts = {}, cases: Files = { 'one.txt': CASE }) {
  const module = await import(join(makeFolder({ 'say.mjs': sayLanguage(parts) }), 'say.mjs'));
  const results = await checkLanguage(module.default, makeFolder(cases));
  expect(results.map(({ passed }) => passed)).toEqual(
    results.map(({ problems }) => problems.length === 0),
  );
  return results.flatMap(({ problems }) => problems);
}

test('a right language passes, also on a case as Windows saves it', async () => {
  const cases = { 'one.txt': CASE, 'two.txt': `\uFEFF${CASE.replaceAll('\n', '\r\n')}` };
  expect(await problemsOf({}, cases)).toEqual([]);
});

describe('the kit fails a language that', () => {
  const readsNotes = "if (!fs.existsSync(sources.root + '/notes.md')) edges.length = 0;";
  const statements = '[{ start: 0, end: 99, blocks: [] }]';
  const control =
    "{ importer: { file: 'x.say', text: '' }, imported: { file: 'y.say', text: '' } }";
  test.each([
    ['misses an edge', { spoil: 'edges.pop();' }, /expected, and not derived: a\.say -> b\.say/],
    [
      'adds an edge',
      { spoil: "edges.push({ ...edges[0], source: 'b.say', target: 'a.say' });" },
      /derived, and not expected: b\.say/,
    ],
    ['reads a file that is not hashed', { spoil: readsNotes }, /a file that is not hashed/],
    [
      'lets the folder into the graph',
      { spoil: 'edges[0].sites[0].container = sources.root;' },
      /in another folder/,
    ],
    [
      'lets the folder into its identity',
      { methods: 'identify: ({ root }) => root' },
      /holds a path/,
    ],
    ['gives a line past the end', { spoil: 'edges[0].sites[0].line = 9;' }, /past its end/],
    [
      'gives a statement past the end',
      {
        methods: `outline: () => ({ definitions: [], statements: ${statements}, shape: '', hasMisplaced: false })`,
      },
      /past its last byte/,
    ],
    [
      'has no value for a placeholder',
      { parts: "placeholders: ['path']" },
      /no value for the placeholder \{path\}/,
    ],
    [
      'has no test for a tolerance',
      { parts: "tolerances: ['near']" },
      /no test for the tolerance "near"/,
    ],
    [
      'gives controls that do not link',
      { parts: `shrinking: { controls: () => [${control}] }` },
      /No pair of files/,
    ],
    [
      'writes into the fixture',
      { spoil: "fs.writeFileSync(sources.root + '/a.out', '');" },
      /a\.out was written/,
    ],
  ])('%s', async (_, parts, problem) => {
    expect(await problemsOf(parts)).toContainEqual(expect.stringMatching(problem));
  });

  test('but not one that declares the other file that it reads', async () => {
    const parts = "files: { extensions: ['.say'], manifests: ['.md'] }";
    expect(await problemsOf({ spoil: readsNotes, parts })).toEqual([]);
  });
});

test.each<[string, Files, RegExp]>([
  ['a folder with no case', { 'notes.md': '' }, /has no case/],
  [
    'a case with no answer',
    { 'one.txt': 'About.\n--- a.say\n' },
    /one\.txt: a case needs exactly one/,
  ],
  ['a mistyped section', { 'one.txt': `${CASE}=== diagnostic\n` }, /Did you mean "diagnostics"/],
  ['a file outside the case', { 'one.txt': CASE.replace('notes', '../notes') }, /leaves the case/],
])('%s is refused', async (_, cases, message) => {
  await expect(problemsOf({}, cases)).rejects.toThrow(message);
});
