import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Edge, Pair } from './edge.js';
import { findTangles, shortestChain } from './queries.js';
import { findCycles } from './views.js';
import { WaysBack } from './ways-back.js';

const edgeOf = ([source, target]: readonly [unknown, unknown]): Edge => ({
  source: `f${String(source)}`,
  target: `f${String(target)}`,
  relation: 'imports',
  provenance: 'import',
  sites: [],
});

const around = (size: number, ...steps: number[]): Edge[] =>
  Array.from({ length: size }, (_, at) => steps.map((by) => edgeOf([at, (at + by) % size]))).flat();

const isCycle = (ring: readonly Pair[]): boolean =>
  new Set(ring.map(({ source }) => source)).size === ring.length &&
  ring.every(({ target }, at) => target === ring[(at + 1) % ring.length]!.source);

const cyclesOf = (edges: Edge[], through?: string) =>
  findCycles(
    { version: 1, language: 'any', files: [], edges, diagnostics: [] },
    [{ name: 'import', relation: 'imports', when: 'load' }],
    through,
  );

test('each edge of a tangle is closed into a shortest cycle', () => {
  const pairs = fc.array(fc.tuple(fc.nat(14), fc.nat(14)), { maxLength: 40, size: 'max' });
  const property = fc.property(pairs, (given) => {
    const edges = given.filter(([source, target]) => source !== target).map(edgeOf);
    for (const tangle of findTangles(edges)) {
      const wayBack = new WaysBack().within(tangle);
      for (const edge of tangle.edges) {
        const way = wayBack(edge)!;
        expect(isCycle([edge, ...way])).toBe(true);
        expect(way).toHaveLength(shortestChain(edges, edge.target, edge.source)!.length);
      }
    }
  });
  fc.assert(property, { seed: 19, numRuns: 200 });
});

test('where searching costs too much, each edge is still in a true cycle', () => {
  // Every search has to cross one of two files with 6,000 imports.
  const edges = Array.from({ length: 6000 }, (_, at) =>
    [
      ['x', `a${at}`],
      [`a${at}`, 'y'],
      ['y', `b${at}`],
      [`b${at}`, 'x'],
    ].map(([source, target]) => edgeOf([source, target])),
  ).flat();
  const wayBack = new WaysBack().within(findTangles(edges)[0]!);
  expect(edges.filter((edge) => !isCycle([edge, ...wayBack(edge)!]))).toEqual([]);
});

test('long cycles are rationed, and each edge is listed or said not to be', () => {
  expect(cyclesOf(around(2000, 1))).toMatchObject({ cycles: { length: 1 }, unlisted: [] });
  const edges = around(2000, 1, 2);
  const { cycles, unlisted } = cyclesOf(edges);
  const steps = cycles.flatMap((one) => one.steps);
  expect(cycles.every((one) => isCycle(one.steps))).toBe(true);
  expect(steps.length).toBeLessThan(110_000);
  expect(new Set([...steps, ...unlisted]).size).toBe(edges.length);
  expect(cyclesOf(edges, unlisted[0]!.source).unlisted).toEqual([]);
});
