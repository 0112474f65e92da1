import { EDGES, findDrift, groupBy } from '../model/index.js';
import {
  figuresOf,
  figuresOfNames,
  showFigure,
  type Counts,
  type Figures,
  type Tally,
} from './figures.js';
import { KNOWN_REFERENCES } from './formats/index.js';
import { entriesOf } from './references/findings.js';
import { tallyOf } from './references/gate.js';
import type { NameFinding } from './references/result.js';
import { hasEdges, type Score, type ScoreFinding, type Scoring } from './result.js';

export interface Total extends Counts, Figures {
  tool: string;
  fixtures: number;
  passed: boolean;
  byProvenance: Score['byProvenance'];
  facts?: Score['facts'];
  references?: Tally & Figures & { unjudged: number };
}

export interface Change {
  fixture: string;
  tool: string;
  summary: string;
  added: ScoreFinding[];
  fixed: ScoreFinding[];
  references?: Record<'added' | 'fixed', (NameFinding & { kind: string })[]>;
}

export interface Scoreboard extends Scoring {
  totals: Total[];
  changes?: Change[];
}

const sum = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + amountOf(item), 0);

function totalOfNames(scores: readonly Score[]): Total['references'] {
  const all = scores.flatMap(({ references }) => references ?? []);
  if (all.length === 0) return undefined;
  const tallies = all.map((one) => tallyOf(one));
  const total = (key: keyof Tally): number => sum(tallies, (one) => one[key]);
  const tally = {
    right: total('right'),
    wrong: total('wrong'),
    missed: total('missed'),
    phantoms: total('phantoms'),
  };
  return { ...tally, unjudged: sum(all, (one) => one.unjudged), ...figuresOfNames(tally) };
}

/** Over facts and not over fixtures, so a big fixture weighs more. */
function totalOf(tool: string, scores: readonly Score[]): Total {
  const counts = {
    found: sum(scores, (one) => one.found),
    phantoms: sum(scores, (one) => one.phantoms.length),
    missed: sum(scores, (one) => one.missed.length),
  };
  const rows = groupBy(
    scores.flatMap((one) => Object.entries(one.byProvenance)),
    ([provenance]) => provenance,
  );
  const byProvenance = [...rows].map(([provenance, group]) => {
    const [found, total] = [sum(group, ([, one]) => one.found), sum(group, ([, one]) => one.total)];
    return [provenance, { found, total, recall: found / total }] as const;
  });
  const references = totalOfNames(scores);
  return {
    tool,
    facts: scores[0]!.facts,
    fixtures: scores.length,
    passed: scores.every(({ passed }) => passed),
    ...(references && !scores.some(hasEdges) ? figuresOfNames(references) : figuresOf(counts)),
    ...counts,
    byProvenance: Object.fromEntries(byProvenance),
    references,
  };
}

// Phantoms come first, as in a score.
const FINDINGS = {
  key: (one: ScoreFinding): string => `${Number(one.kind === 'missed')}${EDGES.key(one)}`,
};

function changedNames(before: Score, after: Score): Change['references'] {
  if (!before.references && !after.references) return undefined;
  const [then, now] = [before, after].map(({ references }) =>
    references ? [...entriesOf(references)] : [],
  );
  const { added, removed } = findDrift(
    { key: ([, entry]: NonNullable<typeof then>[number]) => KNOWN_REFERENCES.key(entry) },
    then!,
    now!,
  );
  const toList = (entries: typeof added): (NameFinding & { kind: string })[] =>
    entries.map(([finding, { kind }]) => ({ kind, ...finding }));
  return { added: toList(added), fixed: toList(removed) };
}

function changeOf(before: Score | undefined, after: Score | undefined): Change[] {
  const { fixture, tool } = (after ?? before)!;
  if (!before || !after)
    return [
      { fixture, tool, summary: after ? 'is new' : 'has no score now', added: [], fixed: [] },
    ];
  const { added, removed: fixed } = findDrift(FINDINGS, before.findings, after.findings);
  const references = changedNames(before, after);
  type Both = Omit<Figures, 'f1'>;
  const moves = (then?: Both, now?: Both, of = ''): string[] =>
    (['precision', 'recall'] as const).flatMap((name) =>
      then && now && then[name] !== now[name]
        ? `${name}${of} ${showFigure(then[name])} → ${showFigure(now[name])}`
        : [],
    );
  const moved = [
    ...(hasEdges(before) && hasEdges(after) ? moves(before, after) : []),
    ...moves(before.references, after.references, ' of references'),
  ];
  if (before.passed !== after.passed) moved.push(after.passed ? 'now passes' : 'now fails');
  const lists = [moved, added, fixed, references?.added, references?.fixed];
  if (!lists.some((list) => list?.length)) return [];
  const summary = moved.join(', ') || 'has other findings';
  return [{ fixture, tool, summary, added, fixed, references }];
}

export function toScoreboard(scorings: readonly Scoring[], earlier?: readonly Score[]): Scoreboard {
  const results = scorings.flatMap((one) => one.results);
  const totals = [...groupBy(results, ({ tool }) => tool)].map(([tool, scores]) =>
    totalOf(tool, scores),
  );
  const board = { results, totals, unscored: scorings.flatMap((one) => one.unscored) };
  if (!earlier) return board;
  const index = (scores: readonly Score[]): Map<string, Score> =>
    new Map(scores.map((one) => [`${one.fixture}\0${one.tool}`, one]));
  const [before, after] = [index(earlier), index(results)];
  const keys = new Set([...after.keys(), ...before.keys()]);
  return {
    ...board,
    changes: [...keys].flatMap((key) => changeOf(before.get(key), after.get(key))),
  };
}
