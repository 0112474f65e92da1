// A kind that is no pair of files, to show that the shared code asks the kind about everything.
import { expect, test } from '@jest/globals';
import { driftLines, findDrift } from './drift.js';
import { EDGES, LINKS } from './edge-kind.js';
import { carryFact, type FactKind } from './fact-kind.js';
import { compareFacts, fixedFindings } from './findings.js';

interface Word {
  file: string;
  text: string;
  at: number;
}

const WORDS = {
  noun: 'word',
  key: ({ file, text }) => `${file} ${text}`,
  describe: ({ file, text }) => `"${text}" in ${file}`,
  anchors: ({ file, text, at }) => [{ file, span: { start: at, end: at + text.length } }],
  move: (word, { file, cuts }) => ({
    ...word,
    at: cuts
      .filter(({ end }) => file === word.file && end <= word.at)
      .reduce((at, { start, end }) => at - (end - start), word.at),
  }),
} as FactKind<Word>;

const word = (text: string, at = 10) => ({ file: 'a', text, at });
const cut = (start: number, end: number) => [{ start, end, replacement: '' }];

test('a fact that only moved is no drift, and the rest is told in the words of its kind', () => {
  const drift = findDrift(WORDS, [word('old'), word('same')], [word('same', 99), word('new')]);
  expect(driftLines(WORDS, drift, ({ at }) => [`at ${at}`])).toEqual([
    '+ "new" in a   at 10',
    '- "old" in a   at 10',
  ]);
});

test('a tool is compared with the truth by key, and each finding counts once', () => {
  const reported = [word('z'), word('both', 99), word('z', 99), word('y')];
  expect(compareFacts(WORDS, [word('both'), word('true')], reported)).toEqual({
    found: [word('both')],
    missed: [word('true')],
    phantoms: [word('y'), word('z')],
  });
});

test('a known finding is fixed only when it is gone from its own list', () => {
  const known = { phantoms: [word('stays'), word('turns')], missed: [word('goes')] };
  const now = { phantoms: [word('stays', 99)], missed: [word('turns')] };
  expect(fixedFindings(WORDS, known, now)).toEqual([
    'the phantom "turns" in a',
    'the missed word "goes" in a',
  ]);
});

test.each([
  ['that ends where it starts moves it', 'a', cut(4, 10), word('name', 4)],
  ['that starts where it ends leaves it', 'a', cut(14, 20), word('name')],
  ['in another file leaves it', 'b', cut(0, 20), word('name')],
  ['into its first byte loses it', 'a', cut(4, 11), undefined],
  ['into its last byte loses it', 'a', cut(13, 20), undefined],
])('a cut %s', (_, file, cuts, carried) => {
  expect(carryFact(WORDS, word('name'), file, cuts)).toEqual(carried);
});

test('an edge outlives any cut, and only as a link is it the same under another relation', () => {
  const edge = { source: 'a', target: 'b', relation: 'imports' };
  const other = { ...edge, relation: 'uses' };
  expect(carryFact(EDGES, edge, 'a', cut(0, 99))).toEqual(edge);
  expect(EDGES.key(other)).not.toBe(EDGES.key(edge));
  expect(LINKS.key(other)).toBe(LINKS.key(edge));
});
