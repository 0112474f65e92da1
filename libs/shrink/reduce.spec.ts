import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { reduceByChunks, reduceByPrefix } from './reduce.js';

const upTo = (length: number) => Array.from({ length }, (_, index) => index);
const ascending = (items: number[]) => items.toSorted((left, right) => left - right);

/** A fault that shows in the lists that `shows` accepts. It counts the lists that were tried. */
function faultWhere(shows: (list: number[]) => boolean) {
  const fault = {
    tries: 0,
    attempt: async (...lists: number[][]) => {
      fault.tries += lists.length;
      return lists.findIndex(shows);
    },
  };
  return fault;
}

const needing = (needed: number[]) =>
  faultWhere((list) => needed.every((item) => list.includes(item)));

const problems = fc
  .nat(40)
  .chain((length) =>
    fc.record({ items: fc.constant(upTo(length)), needed: fc.subarray(upTo(length)) }),
  );

describe('by prefix', () => {
  test('exactly the needed items are left', async () => {
    const property = fc.asyncProperty(problems, async ({ items, needed }) => {
      expect(ascending(await reduceByPrefix(items, needing(needed).attempt))).toEqual(needed);
    });
    await fc.assert(property, { seed: 1 });
  });

  test('a needed item costs about as many tries as the list has binary digits', async () => {
    const fault = needing([3, 900]);
    await reduceByPrefix(upTo(1024), fault.attempt);
    expect(fault.tries).toBeLessThanOrEqual(2 * 11 + 1);
  });

  test('of two items that would each do, the likelier stays', async () => {
    const { attempt } = faultWhere((list) => list.includes(2) || list.includes(7));
    expect(await reduceByPrefix(upTo(10), attempt)).toEqual([2]);
  });
});

describe('by chunks', () => {
  test('exactly the needed items are left, in order, with any number of jobs', async () => {
    const jobCounts = fc.integer({ min: 1, max: 4 });
    const property = fc.asyncProperty(problems, jobCounts, async ({ items, needed }, jobs) => {
      expect(await reduceByChunks(items, needing(needed).attempt, jobs)).toEqual(needed);
    });
    await fc.assert(property, { seed: 1 });
  });

  test('two neighbours that can only go together go, wherever they stand', async () => {
    for (const first of [1, 2]) {
      const pair = [first, first + 1];
      const others = upTo(5).filter((item) => !pair.includes(item));
      const { attempt } = faultWhere(
        (list) =>
          others.every((item) => list.includes(item)) &&
          list.includes(pair[0]) === list.includes(pair[1]),
      );
      expect(await reduceByChunks(upTo(5), attempt, 1)).toEqual(others);
    }
  });
});
