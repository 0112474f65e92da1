import { EDGES, findDrift, groupBy } from '../model/index.js';
import { figuresOf, showFigure, type Counts, type Figures } from './figures.js';
import type { Score, ScoreFinding, Scoring } from './result.js';

export interface Total extends Counts, Figures {
  tool: string;
  fixtures: number;
  passed: boolean;
  byProvenance: Score['byProvenance'];
}

export interface Change {
  fixture: string;
  tool: string;
  summary: string;
  added: ScoreFinding[];
  fixed: ScoreFinding[];
}

export interface Scoreboard extends Scoring {
  totals: Total[];
  changes?: Change[];
}

const sum = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + amountOf(item), 0);

/** Over edges and not over fixtures, so a big fixture weighs more. */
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
  return {
    tool,
    fixtures: scores.length,
    passed: scores.every(({ passed }) => passed),
    ...figuresOf(counts),
    ...counts,
    byProvenance: Object.fromEntries(byProvenance),
  };
}

// Phantoms come first, as in a score.
const FINDINGS = {
  key: (one: ScoreFinding): string => `${Number(one.kind === 'missed')}${EDGES.key(one)}`,
};

function changeOf(before: Score | undefined, after: Score | undefined): Change[] {
  const { fixture, tool } = (after ?? before)!;
  if (!before || !after)
    return [
      { fixture, tool, summary: after ? 'is new' : 'has no score now', added: [], fixed: [] },
    ];
  const { added, removed: fixed } = findDrift(FINDINGS, before.findings, after.findings);
  const moved = (['precision', 'recall'] as const)
    .filter((name) => before[name] !== after[name])
    .map((name) => `${name} ${showFigure(before[name])} → ${showFigure(after[name])}`);
  if (before.passed !== after.passed) moved.push(after.passed ? 'now passes' : 'now fails');
  if (moved.length + added.length + fixed.length === 0) return [];
  return [{ fixture, tool, summary: moved.join(', ') || 'has other findings', added, fixed }];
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
