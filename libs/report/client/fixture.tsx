import type { JSX } from 'preact';
import { NEW_VIEW } from './address.js';
import type { FixtureData, ScoreData } from './data.js';
import { DiagnosticsView } from './diagnostics.js';
import { DriftNotice, DriftView } from './drift.js';
import { FindingsView } from './findings/view.js';
import { GraphView } from './graph/view.js';
import { SourceView } from './names/view.js';
import { ToolsView } from './overview/comparison.js';
import { findingCount, ScoreLines, StateTag } from './overview/scores.js';
import { SearchBox } from './parts/search-box.js';
import { number } from './parts/text.js';
import { useFixture, viewsOf, type View } from './screen.js';

interface Tab {
  title: string;
  Body: () => JSX.Element;
  amount?: (fixture: FixtureData, score?: ScoreData) => number | undefined;
}

const TABS: Record<View, Tab> = {
  findings: { title: 'Findings', Body: FindingsView, amount: (_, score) => findingCount(score) },
  source: { title: 'Source', Body: SourceView },
  graph: { title: 'Graph', Body: GraphView },
  drift: { title: 'Drift', Body: DriftView },
  tools: { title: 'Tools', Body: ToolsView },
  diagnostics: {
    title: 'Diagnostics',
    Body: DiagnosticsView,
    amount: (one) => one.diagnostics.length,
  },
};

function ToolChoice(): JSX.Element {
  const { fixture, score, to } = useFixture();
  const choose = (tool: string): void =>
    location.assign(to({ tool, group: undefined, page: undefined }));
  return (
    <label>
      Tool{' '}
      <select
        id="tool"
        value={score?.tool ?? ''}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {fixture.scores.map(({ tool }) => (
          <option value={tool}>{tool}</option>
        ))}
        <option value="">none</option>
      </select>
    </label>
  );
}

function Views(): JSX.Element {
  const { address, fixture, score, to } = useFixture();
  const { Body } = TABS[address.view as View];
  return (
    <>
      <div class="controls">
        <SearchBox hint="A file, a name or a kind" />
        {fixture.scores.length > 0 && <ToolChoice />}
        {score && <ScoreLines score={score} />}
      </div>
      {score && !score.passed && (
        <pre class="note bad" tabindex={0}>
          {score.failures.join('\n')}
        </pre>
      )}
      <nav class="tabs" aria-label="Views">
        {viewsOf(fixture).map((view) => {
          const amount = TABS[view].amount?.(fixture, score);
          return (
            <a
              href={to({ ...NEW_VIEW, view })}
              aria-current={view === address.view ? 'page' : undefined}
            >
              {TABS[view].title}
              {amount !== undefined && ` (${number(amount)})`}
            </a>
          );
        })}
      </nav>
      <Body />
    </>
  );
}

export function FixturePage(): JSX.Element {
  const { fixture } = useFixture();
  return (
    <>
      <h1 tabindex={-1}>
        {fixture.name} <StateTag fixture={fixture} />
      </h1>
      {fixture.note && <pre>{fixture.note}</pre>}
      {fixture.warnings.length > 0 && (
        <pre class="note" tabindex={0}>
          {fixture.warnings.join('\n')}
        </pre>
      )}
      <DriftNotice />
      {fixture.language && <Views />}
    </>
  );
}
