import { expect, test } from '@jest/globals';
import type { FixtureData } from './client/data.js';
import { fitSources } from './room.js';

const fixture = (...bySource: number[]) =>
  ({
    sources: bySource.map((_, at) => ({ file: `${at}.py`, names: 1, packed: 'abcd' })),
    scores: [{ references: { bySource } }],
  }) as FixtureData;

test.each([
  [16, [true, true, true, true]],
  [15, [true, true, false, true]],
  [8, [false, true, false, true]],
])('with room for %i characters, the files with findings keep their text first', (room, kept) => {
  const sources = fitSources([fixture(0, 2), fixture(0, 1)], room).flatMap((one) => one.sources);
  expect(sources.map(({ packed }) => packed !== undefined)).toEqual(kept);
});
