import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyCuts, cutStatement, liftCuts, lineCuts, toText } from './cut.js';

const textOf = (source: string) => toText(Buffer.from(source));
const spanOf = (source: string, part: string) => {
  const start = Buffer.from(source).indexOf(part);
  return { start, end: start + Buffer.byteLength(part) };
};

test.each([
  ['that has its line to itself takes the line', 'a\n  gone\nb\n', 'a\nb\n', [1, 3, 4]],
  ['on a line with CRLF takes both characters', 'a\r\ngone;\r\nb', 'a\r\nb', [1, 3]],
  ['at the start of a line takes its semicolon', 'gone; b\n', 'b\n', [1, 2]],
  ['at the end of a line leaves the line end', 'a; gone\nb', 'a;\nb', [1, 2]],
  ['at the end of the file needs no line end', 'a\ngone', 'a\n', [1, 2]],
  ['after text that is not ASCII is found by its bytes', 'é\ngone\nü', 'é\nü', [1, 3]],
])('a statement %s', (_, source, left, lines) => {
  const text = textOf(source);
  expect(applyCuts(text, [cutStatement(text, spanOf(source, 'gone'))])).toEqual({
    bytes: textOf(left).bytes,
    lines,
  });
});

test('a lifted block is indented as the statement around it was', () => {
  const source = 'def f():\n  if x:\n    a\n    while y:\n      b\n  c\n';
  const text = textOf(source);
  const block = ['a\n', 'while y:\n      b'].map((part) => spanOf(source, part));
  const cuts = liftCuts(text, spanOf(source, 'if x:\n    a\n    while y:\n      b'), block);
  expect(applyCuts(text, cuts)).toEqual({
    bytes: 'def f():\n  a\n  while y:\n    b\n  c\n',
    lines: [1, 3, 4, 5, 6, 7],
  });
});

test('a replacement stands where the cut was', () => {
  const cut = { ...spanOf('if x: gone\n', 'gone'), replacement: 'pass' };
  expect(applyCuts(textOf('if x: gone\n'), [cut]).bytes).toBe('if x: pass\n');
});

test('each line that is left knows its first number, after any rounds of cuts in any order', () => {
  const ends = fc.array(fc.constantFrom('\n', '\r\n', '\r'), { minLength: 1, maxLength: 12 });
  const rounds = fc.array(fc.uniqueArray(fc.nat(11)), { maxLength: 3 });
  const property = fc.property(ends, rounds, (lineEnds, picks) => {
    let text = textOf(lineEnds.map((end, index) => `${index + 1}${end}`).join(''));
    for (const round of picks) {
      const cuts = lineCuts(text);
      text = applyCuts(
        text,
        round.flatMap((index) => cuts[index] ?? []),
      );
    }
    const written = (text.bytes.match(/\d+/g) ?? []).map(Number);
    expect(text.lines.slice(0, -1)).toEqual(written);
  });
  fc.assert(property, { seed: 1 });
});
