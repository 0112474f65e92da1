// Edges as they are shown: the oracle's word, and the chosen tool's.
import { remember } from '../../../model/collections.js';
import { edgeKey, endsOf, type Pair } from '../../../model/edge.js';
import { NO_CHOICE, type Address } from '../address.js';
import type { EdgeData, FindingData, FixtureData, ScoreData } from '../data.js';
import type { Steps } from '../parts/stage.js';
import { useFixture } from '../screen.js';
import { fileWords, hasAll } from '../search.js';

/** Each mark has a sign or a line of its own, so colour is never the only difference. */
export interface Mark {
  name: string;
  /** Its class in the style sheet. */
  style: string;
  sign: string;
}

export interface Link extends EdgeData {
  finding?: FindingData;
  marks: Mark[];
}

export interface Links {
  marks: Mark[];
  /** Drift and findings come first. */
  all: Link[];
  /** Those that the search leaves. */
  shown: Link[];
}

const SIGNS = {
  ...{ manual: 'M', observed: 'O', added: '+', removed: '−' },
  ...{ phantom: '×', missed: '?', unjudged: '~' },
};

/** The language's provenances, strongest first, and then the marks that have a sign. */
const marksOf = ({ provenances }: FixtureData): Mark[] => [
  ...provenances.map(({ name, when }) => ({ name, style: when, sign: '' })),
  ...Object.entries(SIGNS).map(([name, sign]) => ({ name, style: name, sign })),
];

export const isFinding = ({ finding }: Link): boolean =>
  finding !== undefined && finding.kind !== 'unjudged';

export const needsAttention = (link: Link): boolean => isFinding(link) || Boolean(link.drift);

function linksOf(fixture: FixtureData, { findings = [] }: Partial<ScoreData> = {}): Links {
  const marks = marksOf(fixture);
  const missed = new Map(
    findings.filter(({ kind }) => kind === 'missed').map((one) => [edgeKey(one), one]),
  );
  const toLink = (edge: EdgeData, finding: FindingData | undefined): Link => {
    const names = [edge.kind, edge.drift, finding?.kind];
    return { ...edge, finding, marks: marks.filter(({ name }) => names.includes(name)) };
  };
  // A finding has a relation only if the tool is scored on relations.
  const missOf = (edge: EdgeData): FindingData | undefined =>
    edge.kind ? (missed.get(edgeKey(edge)) ?? missed.get(edgeKey(endsOf(edge)))) : undefined;
  const rank = (link: Link): number => (needsAttention(link) ? Number(!!link.finding?.known) : 2);
  const all = [
    ...findings
      .filter(({ kind }) => kind !== 'missed')
      .map((one) => toLink({ ...endsOf(one), relation: one.relation, sites: [] }, one)),
    ...fixture.edges.map((edge) => toLink(edge, missOf(edge))),
  ].sort((left, right) => rank(left) - rank(right));
  return { marks, all, shown: all };
}

/** A quoted name in a site is how TypeScript's packages and aliases can be searched for. */
const wordsOf = (link: Link): string =>
  [
    ...[fileWords(link.source), fileWords(link.target), link.relation],
    ...link.marks.map(({ name }) => name),
    ...link.sites.map(({ excerpt }) => /["'][^"'\n]+["']/.exec(excerpt.join(''))?.[0]),
    ...link.sites.map(({ line }) => `:${line}`),
    link.kind && `provenance:${link.kind}`,
    link.drift && 'drifted',
    isFinding(link) && 'findings',
    link.finding?.kind === 'phantom' && 'phantoms',
    link.finding?.known && 'known',
  ]
    .filter(Boolean)
    .join(' ');

const cache = new WeakMap<FixtureData | ScoreData, { links: Links; query: string }>();

/** The same lists are given until the tool or the search changes. */
export function useLinks(): Links {
  const { fixture, score, words } = useFixture();
  const query = words.join(' ');
  const last = remember(cache, score ?? fixture, () => ({
    links: linksOf(fixture, score),
    query: '',
  }));
  if (last.query !== query) {
    const shown = last.links.all.filter((link) => hasAll(words, wordsOf(link)));
    Object.assign(last, { links: { ...last.links, shown }, query });
  }
  return last.links;
}

export const isChosen = (pair: Pair, { source, target }: Address): boolean =>
  pair.source === source && pair.target === target;

/** Two edges between the same files are one choice. `rest` is what else each step sets. */
export function stepsAmong(links: readonly Link[], address: Address, rest = NO_CHOICE): Steps {
  const at = links.findIndex((link) => isChosen(link, address));
  const toStep = (link?: Link): Address | undefined => link && { ...rest, ...endsOf(link) };
  const earlier = new Set(links.slice(0, at + 1).map((link) => edgeKey(endsOf(link))));
  return {
    previous: toStep(links[at - 1]),
    next: toStep(links.find((link) => !earlier.has(edgeKey(endsOf(link))))),
  };
}
