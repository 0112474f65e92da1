// A page that holds every source of a very big corpus would be slow to open and hard to send.
import type { FixtureData, SourceEntry } from './client/data.js';

/** Packed characters. SymPy, with 1.3 million names and one tool, takes 23 million. */
const ROOM = 40_000_000;

/** Leaves out the text of the files that do not fit. Those with findings have the first claim. */
export function fitSources(fixtures: readonly FixtureData[], room = ROOM): FixtureData[] {
  const claims = fixtures.flatMap(({ sources, scores }) =>
    sources.map((entry, index) => ({
      entry,
      isNeeded: scores.some(({ references }) => references?.bySource[index]),
    })),
  );
  const kept = new Set<SourceEntry>();
  let left = room;
  for (const { entry } of claims.sort((one, other) => +other.isNeeded - +one.isNeeded)) {
    const size = entry.packed?.length ?? 0;
    if (size > left) continue;
    left -= size;
    kept.add(entry);
  }
  return fixtures.map((fixture) => ({
    ...fixture,
    sources: fixture.sources.map((one) => (kept.has(one) ? one : { ...one, packed: undefined })),
  }));
}
