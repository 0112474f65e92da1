// A fixture's state and a tool's score, in a few words.
import type { JSX } from 'preact';
import { count } from '../../../model/text.js';
import { figuresOfNames, showFigure, type Tally } from '../../../score/figures.js';
import type { FixtureData, ScoreData } from '../data.js';
import { number, Tag } from '../parts/text.js';

export const STATES = { current: '✓', drifted: '±', skipped: '–', failed: '✗' };

export const StateTag = ({ fixture: { state } }: { fixture: FixtureData }): JSX.Element => (
  <Tag style={state} text={`${STATES[state]} ${state}`} />
);

export const faultsIn = ({ wrong, missed, phantoms }: Tally): number => wrong + missed + phantoms;

/** `undefined` with no score, which is not the same as no finding. */
export function findingCount(score: ScoreData | undefined): number | undefined {
  const parts = [score?.edges, score?.references].flatMap((one) => one ?? []);
  return parts.length > 0 ? parts.reduce((sum, one) => sum + faultsIn(one.tally), 0) : undefined;
}

function describeFigures(tally: Tally): string {
  const { precision, recall } = figuresOfNames(tally);
  return `precision ${showFigure(precision)}, recall ${showFigure(recall)}`;
}

function linesOf({ edges, references }: ScoreData): string[] {
  const describe = ({ tally, unjudged }: { tally: Tally; unjudged: number }): string =>
    describeFigures(tally) + (unjudged > 0 ? `, ${number(unjudged)} unjudged` : '');
  const { sample } = references ?? {};
  return [
    edges && (references ? 'edges: ' : '') + describe(edges),
    references && `references: ${describe(references)}`,
    sample && `a sample of ${number(sample.asked)} of ${count(sample.of, 'name')}`,
  ].flatMap((line) => line ?? []);
}

/** A pass that leans on a baseline does not look like a clean one. */
export function ScoreLines({ score }: { score: ScoreData }): JSX.Element {
  const { passed, known } = score;
  const [first = 'no score', ...rest] = linesOf(score);
  return (
    <span class={`score ${!passed ? 'bad' : known > 0 ? 'known' : 'good'}`}>
      <span>{`${passed ? '✓' : '✗'} ${first}`}</span>
      {rest.map((line) => (
        <span>{line}</span>
      ))}
      {known > 0 && <Tag style="known" text={`${number(known)} known`} />}
    </span>
  );
}
