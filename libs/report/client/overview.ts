import type { FixtureData, ScoreData } from './data.js';
import { h, plural, table } from './dom.js';

const SIGNS = { current: '✓', drifted: '±', skipped: '–', failed: '✗' };

export const stateTag = ({ state }: FixtureData): HTMLElement =>
  h('span', { class: `tag ${state}` }, `${SIGNS[state]} ${state}`);

export function scoreText({ figures, passed, unjudged }: ScoreData): string {
  return figures
    ? `${passed ? '✓' : '✗'} precision ${figures.precision}, recall ${figures.recall}${unjudged ? `, ${unjudged} unjudged` : ''}`
    : '✗ no score';
}

export function overview(fixtures: readonly FixtureData[]): HTMLElement[] {
  const tools = [...new Set(fixtures.flatMap(({ scores }) => scores.map(({ tool }) => tool)))];
  const rows = fixtures.map((fixture, index) => [
    h('a', { href: `#${index}` }, fixture.name),
    stateTag(fixture),
    fixture.language,
    fixture.language
      ? `${plural(fixture.files.length, 'file')}, ${plural(fixture.edges.filter(({ kind }) => kind).length, 'edge')}`
      : h('span', { class: 'quiet' }, fixture.note?.split('\n')[0]),
    ...tools.map((tool) => {
      const score = fixture.scores.find((one) => one.tool === tool);
      return (
        score &&
        h(
          'a',
          { href: `#${index}/${encodeURIComponent(tool)}`, class: score.passed ? 'good' : 'bad' },
          scoreText(score),
        )
      );
    }),
  ]);
  const tally = Object.keys(SIGNS)
    .map((state) => [fixtures.filter((one) => one.state === state).length, state] as const)
    .filter(([amount]) => amount > 0);
  return [
    h('h1', { tabindex: -1 }, plural(fixtures.length, 'fixture')),
    h(
      'p',
      { class: 'quiet' },
      tally.map((pair) => pair.join(' ')).join(', ') +
        (tools.length > 0 ? '. A tool has ✓ where it passes its gate.' : '.'),
    ),
    table(['Fixture', 'State', 'Language', 'Graph', ...tools], rows),
  ];
}
