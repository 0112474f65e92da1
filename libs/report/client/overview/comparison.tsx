// Tools side by side: by the role of a name, the kind of its definition and an edge's provenance.
import type { JSX } from 'preact';
import { groupBy } from '../../../model/collections.js';
import { count } from '../../../model/text.js';
import { figuresOfNames, showFigure, type Tally } from '../../../score/figures.js';
import { NEW_VIEW } from '../address.js';
import type { ScoreData } from '../data.js';
import { Table } from '../parts/table.js';
import { number } from '../parts/text.js';
import { useFixture, useScreen } from '../screen.js';
import { hasAll } from '../search.js';
import { faultsIn, ScoreLines } from './scores.js';

interface Breakdown {
  title: string;
  /** The heading of its first column, and the word that searches the findings for a row. */
  word: string;
  of: (score: ScoreData) => Record<string, Tally> | undefined;
}

const BREAKDOWNS: Breakdown[] = [
  { title: 'References by role', word: 'role', of: (one) => one.references?.byRole },
  { title: 'References by kind of definition', word: 'kind', of: (one) => one.references?.byKind },
  { title: 'Edges by provenance', word: 'provenance', of: (one) => one.edges?.byProvenance },
];

const add = (left: Tally, right: Tally): Tally => ({
  right: left.right + right.right,
  wrong: left.wrong + right.wrong,
  missed: left.missed + right.missed,
  phantoms: left.phantoms + right.phantoms,
});

/** A phantom edge has no provenance, and an external name nothing to recall, so a figure may lack. */
function Figures({ tally, hasPrecision }: { tally: Tally; hasPrecision: boolean }): JSX.Element {
  const { right, wrong, missed, phantoms } = tally;
  const { precision, recall } = figuresOfNames(tally);
  const figures = [
    hasPrecision && right + wrong > 0 && `precision ${showFigure(precision)}`,
    right + wrong + missed > 0 && `recall ${showFigure(recall)}`,
  ];
  const counts = [
    right > 0 && `${number(right)} right`,
    wrong > 0 && `${number(wrong)} wrong`,
    missed > 0 && `${number(missed)} missed`,
    phantoms > 0 && count(phantoms, 'phantom'),
  ];
  return (
    <span class="score">
      <span class={faultsIn(tally) > 0 ? 'bad' : 'good'}>{figures.filter(Boolean).join(', ')}</span>
      <span class="quiet">{counts.filter(Boolean).join(', ')}</span>
    </span>
  );
}

function BreakdownTable(props: Breakdown & { scores: ScoreData[] }): JSX.Element | null {
  const { title, word, of, scores } = props;
  const { fixture, to, words } = useScreen();
  const tools = [...groupBy(scores.filter(of), ({ tool }) => tool)];
  const names = [...new Set(scores.flatMap((one) => Object.keys(of(one) ?? {})))]
    .filter((name) => !fixture || hasAll(words, `${word}:${name}`))
    .sort();
  if (names.length === 0) return null;
  const cell = (name: string, [tool, own]: [string, ScoreData[]]): JSX.Element | undefined => {
    const tallies = own.flatMap((one) => of(one)![name] ?? []);
    if (tallies.length === 0) return undefined;
    const tally = tallies.reduce(add);
    const figures = <Figures tally={tally} hasPrecision={word !== 'provenance'} />;
    const href = to({ ...NEW_VIEW, view: 'findings', tool, q: `${word}:${name}` });
    return fixture && faultsIn(tally) > 0 ? <a href={href}>{figures}</a> : figures;
  };
  const heading = tools.map(([tool, own]) =>
    fixture ? tool : `${tool}, on ${count(own.length, 'fixture')}`,
  );
  return (
    <>
      <h2>{title}</h2>
      <Table
        heading={[word[0]!.toUpperCase() + word.slice(1), ...heading]}
        rows={names.map((name) => [name, ...tools.map((tool) => cell(name, tool))])}
      />
    </>
  );
}

/** Scores of one tool on several fixtures are added up. */
export const Comparison = ({ scores }: { scores: ScoreData[] }): JSX.Element => (
  <>
    {BREAKDOWNS.map((breakdown) => (
      <BreakdownTable {...breakdown} scores={scores} />
    ))}
  </>
);

export function ToolsView(): JSX.Element {
  const { fixture, to } = useFixture();
  const rows = fixture.scores.map((score) => [
    <a href={to({ ...NEW_VIEW, view: 'findings', tool: score.tool })}>{score.tool}</a>,
    <ScoreLines score={score} />,
  ]);
  return (
    <section class="work" tabindex={-1}>
      <h2>{count(rows.length, 'tool')}</h2>
      <Table heading={['Tool', 'Score']} rows={rows} />
      <Comparison scores={fixture.scores} />
    </section>
  );
}
