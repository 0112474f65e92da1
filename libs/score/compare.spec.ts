import { expect, test } from '@jest/globals';
import type { Insight } from '../language/index.js';
import { compare } from './compare.js';

const language = {
  files: { extensions: ['.x'], skipped: { folders: ['vendor'] } },
  provenances: [{ name: 'use', relation: 'uses', when: 'load' }],
};
const FILES = ['a.x', 'b.x', 'c.x', 'broken.x'];
const edge = (source: string, target: string, provenance = 'use', relation = 'uses') => ({
  source,
  target,
  relation,
  provenance,
  sites: [],
});
const TRUTH = [edge('a.x', 'b.x'), edge('b.x', 'c.x', 'hint', 'mentions')];

/** Compares links such as "a.x b.x" or "a.x b.x uses" with the truth, and leaves out empty lists. */
async function compared(
  links: string[],
  tool = {},
  insight: Insight = {},
  edges = TRUTH,
  blindSpots: object[] = [],
) {
  const subject = {
    language,
    config: { exclude: ['old.x'] },
    listing: { files: [...FILES, 'old.x', 'logo.png'] },
    wholeListing: {
      files: [...FILES, 'old.x', 'logo.png'],
      links: ['linked'],
      environments: ['env'],
    },
  };
  const graph = {
    files: FILES,
    edges,
    blindSpots,
    diagnostics: [{ kind: 'unparsed', file: 'broken.x' }],
  };
  const { found, missed, phantoms, tolerated, unjudged } = await compare(
    tool as never,
    links
      .map((link) => link.split(' '))
      .map(([source, target, relation]) => ({ source, target, relation })),
    { subject, graph } as never,
    async () => insight,
  );
  const lists = Object.entries({ found, missed, phantoms, tolerated, unjudged })
    .filter(([, list]) => list.length > 0)
    .map(([name, list]) => [name, list.map(({ source, target }) => `${source} ${target}`)]);
  return Object.fromEntries(lists);
}

const RIGHT = ['a.x b.x', 'b.x c.x'];

test('a link is found, missed or a phantom, and a repeat counts once', async () => {
  expect(await compared(['a.x b.x', 'a.x b.x', 'c.x a.x', 'c.x a.x'])).toEqual({
    found: ['a.x b.x'],
    missed: ['b.x c.x'],
    phantoms: ['c.x a.x'],
  });
});

test.each([
  ['to its own file', 'a.x a.x'],
  ['to an excluded source', 'a.x old.x'],
  ['into a skipped folder', 'a.x vendor/d.x'],
  ['through a symbolic link', 'a.x linked/d.x'],
  ['into an installed environment', 'a.x env/d.x'],
  ['out of the fixture', 'a.x ../d.x'],
  ["to a package's name", 'a.x left-pad'],
  ['from a file that did not parse', 'broken.x a.x'],
])('a link %s is not held against the tool', async (_, link) => {
  expect(await compared([...RIGHT, link])).toEqual({ found: RIGHT });
});

test('a link to a source that does not exist is a phantom', async () => {
  expect((await compared([...RIGHT, 'a.x gone.x'])).phantoms).toEqual(['a.x gone.x']);
});

test('a link to an asset is a phantom unless the source imports it', async () => {
  const links = [...RIGHT, 'a.x logo.png', 'b.x logo.png'];
  const spots = [{ file: 'a.x', targets: ['logo.png'] }];
  expect(await compared(links, {}, {}, TRUTH, spots)).toEqual({
    found: RIGHT,
    unjudged: ['a.x logo.png'],
    phantoms: ['b.x logo.png'],
  });
});

test('only the files that a tool claims are compared', async () => {
  expect(await compared(['c.x a.x'], { claims: ['a.x'] })).toEqual({ missed: ['a.x b.x'] });
});

test('an ignored provenance is neither asked for nor a phantom', async () => {
  const tool = { ignoreProvenance: ['hint'] };
  expect(await compared(['a.x b.x'], tool)).toEqual({ found: ['a.x b.x'] });
  expect(await compared(RIGHT, tool)).toEqual({ found: ['a.x b.x'] });
});

test("with relations compared, a link without one has the language's first", async () => {
  const tool = { compareRelations: true };
  expect(await compared(RIGHT, tool)).toEqual({
    found: ['a.x b.x'],
    missed: ['b.x c.x'],
    phantoms: ['b.x c.x'],
  });
  expect(await compared(['a.x b.x', 'b.x c.x mentions'], tool)).toEqual({ found: RIGHT });
});

test('kin are set apart only for a tool that tolerates them', async () => {
  const insight = { kinship: { near: (_: string, target: string) => target === 'c.x' } };
  const links = [...RIGHT, 'a.x c.x', 'c.x a.x'];
  expect(await compared(links, { tolerate: ['near'] }, insight)).toMatchObject({
    tolerated: ['a.x c.x'],
    phantoms: ['c.x a.x'],
  });
  expect((await compared(links, {}, insight)).phantoms).toEqual(['a.x c.x', 'c.x a.x']);
});

test('two true edges between the same files are one link', async () => {
  const edges = [edge('a.x', 'b.x', 'manual', 'loads'), edge('a.x', 'b.x')];
  expect(await compared([], {}, {}, edges)).toEqual({ missed: ['a.x b.x'] });
});
