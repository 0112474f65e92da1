import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NEW_VIEW } from './address.js';
import { ChosenEdge } from './edges/details.js';
import { stepsAmong, useLinks } from './edges/links.js';
import { LinkTable } from './edges/table.js';
import { Command } from './parts/command.js';
import { Paged } from './parts/paged.js';
import { Stage } from './parts/stage.js';
import { Matching } from './parts/text.js';
import { useFixture } from './screen.js';
import { hasAll } from './search.js';
import { unpack } from './unpack.js';

export function DriftNotice(): JSX.Element | null {
  const { fixture, to } = useFixture();
  if (!fixture.drift) return null;
  const { causes, command, hasChanges } = fixture.drift;
  return (
    <div class="notice">
      <p>
        {causes.join(' ')}{' '}
        {hasChanges && (
          <a href={to({ ...NEW_VIEW, view: 'drift', q: undefined })}>See what has changed.</a>
        )}
        {command && ' To accept it, run:'}
      </p>
      {command && <Command command={command} />}
    </div>
  );
}

export function DriftView(): JSX.Element {
  const { address, fixture, words } = useFixture();
  const links = useLinks();
  const [all, shown] = [links.all, links.shown].map((some) => some.filter(({ drift }) => drift));
  const lines = useMemo(() => unpack(fixture.drift!.references), [fixture]);
  const matching = lines.filter((line) => hasAll(words, `${line} drift`));
  return (
    <Stage
      noun="edge"
      steps={stepsAmong(shown!, address)}
      details={address.source && <ChosenEdge />}
    >
      <h2>
        <Matching shown={shown!.length} all={all!.length} noun="changed edge" />
      </h2>
      <LinkTable links={shown!} />
      {lines.length > 0 && (
        <h2>
          <Matching shown={matching.length} all={lines.length} noun="changed reference" />
        </h2>
      )}
      <Paged id="references" items={matching} size={500}>
        {(some) => <pre>{some.join('\n')}</pre>}
      </Paged>
    </Stage>
  );
}
