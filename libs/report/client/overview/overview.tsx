import type { ComponentChildren, JSX } from 'preact';
import { count } from '../../../model/text.js';
import { hrefOf } from '../address.js';
import type { FixtureData } from '../data.js';
import { Paged } from '../parts/paged.js';
import { SearchBox } from '../parts/search-box.js';
import { Table } from '../parts/table.js';
import { Matching } from '../parts/text.js';
import { useScreen } from '../screen.js';
import { hasAll } from '../search.js';
import { Comparison } from './comparison.js';
import { findingCount, ScoreLines, STATES, StateTag } from './scores.js';

const MOST_LINES = 4;

/** A message often gives its cause after its first line. */
function Lines({ text = '' }: { text?: string }): JSX.Element {
  const lines = text.split('\n');
  const more = lines.length > MOST_LINES ? ['…'] : [];
  return <span class="lines">{[...lines.slice(0, MOST_LINES), ...more].join('\n')}</span>;
}

function describeSize({ files, edges, sources }: FixtureData): string {
  const names = sources.reduce((sum, one) => sum + one.names, 0);
  return [
    count(files.length, 'file'),
    count(edges.filter(({ kind }) => kind).length, 'edge'),
    ...(sources.length > 0 ? [count(names, 'name')] : []),
  ].join('\n');
}

const wordsOf = ({ name, path, state, language = '', scores }: FixtureData): string =>
  [name, path, state, language, ...scores.map(({ tool }) => tool)].join(' ');

export function Overview(): JSX.Element {
  const { address, fixtures, words } = useScreen();
  const shown = [...fixtures].filter(([, one]) => hasAll(words, wordsOf(one)));
  const scores = shown.flatMap(([, one]) => one.scores);
  const tools = [...new Set(scores.map(({ tool }) => tool))];
  const states = Object.keys(STATES).flatMap((state) => {
    const amount = shown.filter(([, one]) => one.state === state).length;
    return amount > 0 ? `${amount} ${state}` : [];
  });

  const toRow = ([id, fixture]: [string, FixtureData]): ComponentChildren[] => {
    const linkTo = (tool?: string): string => hrefOf({ fixture: id, tool, theme: address.theme });
    return [
      <a href={linkTo()}>{fixture.name}</a>,
      <StateTag fixture={fixture} />,
      fixture.language,
      <Lines text={fixture.language ? describeSize(fixture) : fixture.note} />,
      ...tools.map((tool) => {
        const score = fixture.scores.find((one) => one.tool === tool);
        return (
          score && (
            <a class="plain" href={linkTo(tool)}>
              <ScoreLines score={score} />
              {findingCount(score) === undefined && <Lines text={score.failures[0]} />}
            </a>
          )
        );
      }),
    ];
  };
  return (
    <>
      <h1 tabindex={-1}>
        <Matching shown={shown.length} all={fixtures.size} noun="fixture" />
      </h1>
      <div class="controls">
        <SearchBox hint="A fixture or a state" />
        <span class="quiet">
          {states.join(', ')}
          {tools.length > 0 && '. A tool has ✓ where it passes its gate.'}
        </span>
      </div>
      <section class="work" tabindex={-1}>
        <Paged id="fixtures" items={shown} size={200}>
          {(some) => (
            <Table
              heading={['Fixture', 'State', 'Language', 'Size', ...tools]}
              rows={some.map(toRow)}
            />
          )}
        </Paged>
        <Comparison scores={scores} />
      </section>
    </>
  );
}
