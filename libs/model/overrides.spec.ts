import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyOverrides, mergeEdges, partitionSegments } from './overrides.js';

const record = (source: string, target: string, relation = 'imports') => ({
  source,
  target,
  relation,
});
const derived = { ...record('a', 'b'), provenance: 'module-import', sites: [{ line: 3 }] };

test('a manual edge is added with no site, and without its note', () => {
  const manualEdges = [{ ...record('a', 'c'), note: 'loaded by name' }];
  expect(applyOverrides([derived], { manualEdges })).toEqual([
    derived,
    { ...record('a', 'c'), provenance: 'manual', sites: [] },
  ]);
});

test('a manual edge that is derived too leaves the derived one, with its site', () => {
  expect(applyOverrides([derived], { manualEdges: [record('a', 'b')] })).toEqual([derived]);
});

test('an edge is suppressed only under its own relation', () => {
  const left = (relation: string) =>
    applyOverrides([derived], { suppressedEdges: [record('a', 'b', relation)] });
  expect([left('imports'), left('uses')]).toEqual([[], [derived]]);
});

test('a path with backslashes or a leading dot names the same file', () => {
  const suppressedEdges = [record('.\\src\\a', './src/b')];
  expect(applyOverrides([record('src/a', 'src/b')], { suppressedEdges })).toEqual([]);
});

test('a partition says which manual edges were derived and which were not', () => {
  const manualEdges = [record('x', 'y'), record('a', 'b')];
  expect(partitionSegments([record('b', 'c'), derived], { manualEdges })).toEqual({
    autoEdges: [record('b', 'c')],
    matchedManualEdges: [derived],
    manualEntries: [record('a', 'b'), record('x', 'y')],
    missingManualEntries: [record('x', 'y')],
  });
});

test('the merged records are the derived less the suppressed, and the manual, in one order', () => {
  const file = fc.constantFrom('a', 'b', 'c');
  const records = fc.array(
    fc.record({ source: file, target: file, relation: fc.constantFrom('imports', 'uses') }),
  );
  const words = (list: ReturnType<typeof record>[]) =>
    list.map(({ source, target, relation }) => `${source} ${target} ${relation}`);
  const property = fc.property(records, records, records, (edges, manualEdges, suppressedEdges) => {
    const kept = words(edges).filter((one) => !words(suppressedEdges).includes(one));
    expect(words(mergeEdges(edges, { manualEdges, suppressedEdges }).mergedRecords)).toEqual(
      [...new Set([...kept, ...words(manualEdges)])].sort(),
    );
  });
  fc.assert(property, { seed: 1 });
});
