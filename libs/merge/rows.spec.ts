import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { mergeOrder, mergeRows, mergeSets } from './rows.js';

/** Rows such as "a1 b2", whose key is the letter. */
function merged(base: string, ours: string, theirs: string, favoured?: 'theirs') {
  const rows = (text: string) => text.split(' ').filter(Boolean);
  const sides = { base: rows(base), ours: rows(ours), theirs: rows(theirs) };
  return mergeRows(sides, (row) => row[0], favoured).join(' ');
}

test.each([
  ['an addition stays after the row that it followed', 'a b', 'a x b', 'a b y', 'a x b y'],
  ['the same addition on both sides is one row', 'a', 'a x', 'a x', 'a x'],
  ['a removal on either side stands', 'a b c', 'b c', 'a b', 'b'],
  ['an addition after a removed row is kept', 'a b c', 'a c', 'a b x c', 'a x c'],
  ['a change on either side stands', 'a1 b1', 'a2 b1', 'a1 b3', 'a2 b3'],
  ["one side's new order stands beside the other's change", 'a b1', 'b1 a', 'a b2 x', 'b2 x a'],
  ['a key that is there twice is two rows', 'a1 a2', 'a1 a3', 'a1 a2 x', 'a1 a3 x'],
])('%s', (_, base, ours, theirs, result) => {
  expect([merged(base, ours, theirs), merged(base, theirs, ours)]).toEqual([result, result]);
});

test('a row that was changed in two ways goes to the favoured side', () => {
  expect([merged('a1', 'a2', 'a3'), merged('a1', 'a2', 'a3', 'theirs')]).toEqual(['a2', 'a3']);
});

const keys = fc.shuffledSubarray([...'abcdef']);
const sides = fc.record({ base: keys, ours: keys, theirs: keys });

test('the order has each key once, and does not depend on which side is ours', () => {
  const property = fc.property(sides, ({ base, ours, theirs }) => {
    const order = mergeOrder({ base, ours, theirs });
    expect(order.toSorted()).toEqual([...new Set([...base, ...ours, ...theirs])].sort());
    expect(mergeOrder({ base, ours: theirs, theirs: ours })).toEqual(order);
  });
  fc.assert(property, { seed: 1 });
});

test('a set keeps what both kept and what either added', () => {
  const property = fc.property(sides, ({ base, ours, theirs }) => {
    const stays = (key: string) =>
      !base.includes(key) || (ours.includes(key) && theirs.includes(key));
    const expected = [...new Set([...ours, ...theirs])].filter(stays).sort();
    expect(mergeSets({ base, ours: [...ours, ...ours], theirs }, String).sort()).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
