import {
  abridge,
  abridgeAlike,
  abridgeGroups,
  describeDiagnostic,
  describeLine,
  EDGES,
  type Brevity,
} from '../../model/index.js';
import { figuresOfNames, showFigure, type Figures, type Tally } from '../figures.js';
import { tallyOf } from '../references/gate.js';
import { hasEdges, type Score, type ScoreFinding, type Unscored } from '../result.js';
import type { Change, Scoreboard } from '../totals.js';
import { changedNameLines, groupLines, nameSummaryLines } from './references.js';

const figures = ({ precision, recall, f1 }: Figures): string[] =>
  [precision, recall, f1].map(showFigure);
const gate = (passed: boolean): string => (passed ? 'passed' : 'FAILED');

/** A score's fixture, marked if no compiler stands behind its edges. */
export const fixtureLabel = ({ fixture, truth }: Score): string =>
  truth ? `${fixture} (${truth})` : fixture;

const probesCell = ({ probes }: Score): string =>
  probes.length > 0 ? `${probes.filter(({ passed }) => passed).length}/${probes.length}` : '';

function edgeRows({ results, totals }: Scoreboard): string[][] {
  return [
    ['fixture', 'tool', 'precision', 'recall', 'F1', 'phantoms', 'missed', 'probes', 'gate'],
    ...results.filter(hasEdges).map((one) => {
      return [
        fixtureLabel(one),
        one.tool,
        ...figures(one),
        `${one.phantoms.length}`,
        `${one.missed.length}`,
        probesCell(one),
        gate(one.passed),
      ];
    }),
    ...totals
      .filter((one) => one.fixtures > 1 && hasEdges(one))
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

function nameRows({ results, totals }: Scoreboard): string[][] {
  const cells = (tally: Tally, unjudged: number): string[] => [
    ...figures(figuresOfNames(tally)).slice(0, 2),
    ...[tally.right, tally.wrong, tally.missed, tally.phantoms, unjudged].map(String),
  ];
  return [
    'references tool precision recall right wrong missed phantoms unjudged probes gate'.split(' '),
    ...results.flatMap(({ references, ...one }) =>
      references
        ? [
            [
              one.fixture,
              one.tool,
              ...cells(tallyOf(references), references.unjudged),
              probesCell(one),
              gate(one.passed),
            ],
          ]
        : [],
    ),
    ...totals.flatMap(({ references, tool, fixtures, passed }) =>
      references && fixtures > 1
        ? [['total', tool, ...cells(references, references.unjudged), '', gate(passed)]]
        : [],
    ),
  ];
}

/** For each kind of fact: the heading, a row for each score, and the totals of several. */
export const scoreTables = (board: Scoreboard): string[][][] =>
  [edgeRows(board), nameRows(board)].filter((rows) => rows.length > 1);

export const recallLines = (board: Scoreboard): string[] => [
  ...edgeRecallLines(board),
  ...nameSummaryLines(board.results),
];

function edgeRecallLines({ totals, results }: Scoreboard): string[] {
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

const groupOf = ({ known, kind }: ScoreFinding): string =>
  known ? 'known finding' : kind === 'phantom' ? 'phantom' : 'missed edge';

/** Why a score failed, the findings with the command that shrinks each, and what was not judged. */
export function detailLines(
  { failures, findings, unjudged, references }: Score,
  brevity: Brevity,
): string[] {
  return [
    ...abridgeAlike(failures, brevity, 'failure'),
    ...abridgeGroups(findings, brevity, groupOf, (one) => [
      findingLine(one),
      ...(one.shrink ? [`        ${one.shrink}`] : []),
    ]),
    ...abridge(unjudged, brevity, 'unjudged edge', (one) => [
      `unjudged ${EDGES.describe(one)}`,
      `        ${describeDiagnostic(one.diagnostic)}`,
    ]),
    ...groupLines(references?.groups ?? [], brevity),
  ];
}

export const describeUnscored = ({ fixture, tool, status, message }: Unscored): string =>
  `${fixture}${tool ? `, ${tool}` : ''}: ${status} (${message})`;

export function changeLines(changes: readonly Change[], brevity: Brevity): string[] {
  if (changes.length === 0) return ['Nothing changed.'];
  return changes.flatMap(({ fixture, tool, summary, added, fixed, references }) => [
    `${fixture}, ${tool}: ${summary}`,
    ...[
      ...abridge(added, brevity, 'new finding', (one) => `new   ${findingLine(one)}`),
      ...abridge(fixed, brevity, 'fixed finding', (one) => `fixed ${findingLine(one)}`),
      ...changedNameLines(references, brevity),
    ].map((line) => `  ${line}`),
  ]);
}
