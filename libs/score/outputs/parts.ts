import { describeDiagnostic, describeLine, EDGES } from '../../model/index.js';
import { showFigure, type Figures } from '../figures.js';
import type { Score, ScoreFinding, Unscored } from '../result.js';
import type { Change, Scoreboard } from '../totals.js';

const MOST_UNJUDGED = 10;

const figures = ({ precision, recall, f1 }: Figures): string[] =>
  [precision, recall, f1].map(showFigure);
const gate = (passed: boolean): string => (passed ? 'passed' : 'FAILED');

/** A score's fixture, marked if no compiler stands behind its edges. */
export const fixtureLabel = ({ fixture, truth }: Score): string =>
  truth ? `${fixture} (${truth})` : fixture;

/** The heading, a row for each score, and the totals where they say something more. */
export function scoreRows({ results, totals }: Scoreboard): string[][] {
  return [
    ['fixture', 'tool', 'precision', 'recall', 'F1', 'phantoms', 'missed', 'probes', 'gate'],
    ...results.map((one) => {
      const probes =
        one.probes.length > 0
          ? `${one.probes.filter(({ passed }) => passed).length}/${one.probes.length}`
          : '';
      return [
        fixtureLabel(one),
        one.tool,
        ...figures(one),
        `${one.phantoms.length}`,
        `${one.missed.length}`,
        probes,
        gate(one.passed),
      ];
    }),
    ...totals
      .filter(({ fixtures }) => fixtures > 1)
      .map((one) => [
        results.some(({ tool, truth }) => tool === one.tool && truth)
          ? 'total (with manual)'
          : 'total',
        one.tool,
        ...figures(one),
        `${one.phantoms}`,
        `${one.missed}`,
        '',
        gate(one.passed),
      ]),
  ];
}

export function recallLines({ totals, results }: Scoreboard): string[] {
  return totals.flatMap(({ tool, byProvenance }) => {
    const parts = Object.entries(byProvenance)
      .sort()
      .map(
        ([name, { found, total, recall }]) => `${name} ${showFigure(recall)} (${found}/${total})`,
      );
    const tolerated = results
      .filter((one) => one.tool === tool)
      .flatMap((one) => one.tolerated).length;
    return parts.length === 0
      ? []
      : [`${tool} recall: ${parts.join(', ')}${tolerated > 0 ? `; ${tolerated} tolerated` : ''}`];
  });
}

function findingLine(finding: ScoreFinding): string {
  const { kind, relation, provenance, cell, line, known } = finding;
  const notes = [
    relation,
    line && describeLine({ cell, line }),
    provenance,
    known && 'known',
  ].filter(Boolean);
  return `${kind.padEnd(7)} ${EDGES.describe(finding)}${notes.length > 0 ? `   ${notes.join(', ')}` : ''}`;
}

function unjudgedLines(unjudged: Score['unjudged']): string[] {
  const lines = unjudged
    .slice(0, MOST_UNJUDGED)
    .flatMap((one) => [
      `unjudged ${EDGES.describe(one)}`,
      `        ${describeDiagnostic(one.diagnostic)}`,
    ]);
  const more = unjudged.length - MOST_UNJUDGED;
  return more > 0
    ? [...lines, `…and ${more} more that are unjudged. --json lists them all.`]
    : lines;
}

/** Why a score failed, every finding with the command that shrinks it, and what was not judged. */
export function detailLines({ failures, findings, unjudged }: Score): string[] {
  return [
    ...failures,
    ...findings.flatMap((one) => [
      findingLine(one),
      ...(one.shrink ? [`        ${one.shrink}`] : []),
    ]),
    ...unjudgedLines(unjudged),
  ];
}

export const describeUnscored = ({ fixture, tool, status, message }: Unscored): string =>
  `${fixture}${tool ? `, ${tool}` : ''}: ${status} (${message})`;

export function changeLines(changes: readonly Change[]): string[] {
  if (changes.length === 0) return ['Nothing changed.'];
  return changes.flatMap(({ fixture, tool, summary, added, fixed }) => [
    `${fixture}, ${tool}: ${summary}`,
    ...added.map((one) => `  new   ${findingLine(one)}`),
    ...fixed.map((one) => `  fixed ${findingLine(one)}`),
  ]);
}
