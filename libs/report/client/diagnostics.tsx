import type { JSX } from 'preact';
import { describePlace } from '../../model/edge.js';
import { Paged } from './parts/paged.js';
import { Table } from './parts/table.js';
import { Matching } from './parts/text.js';
import { useFixture } from './screen.js';
import { fileWords, hasAll } from './search.js';

export function DiagnosticsView(): JSX.Element {
  const { fixture, words } = useFixture();
  const all = fixture.diagnostics;
  const shown = all.filter(({ file, line, kind, message }) =>
    hasAll(words, `${fileWords(file)} :${line} ${kind} ${message}`),
  );
  return (
    <section class="work" tabindex={-1}>
      <h2>
        <Matching shown={shown.length} all={all.length} noun="diagnostic" />
      </h2>
      <Paged id="diagnostics" items={shown} size={500}>
        {(some) => (
          <Table
            heading={['Place', 'Kind', 'Message']}
            rows={some.map((one) => [
              <code>{describePlace(one.file, one)}</code>,
              one.kind,
              one.message,
            ])}
          />
        )}
      </Paged>
    </section>
  );
}
