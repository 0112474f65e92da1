import type { JSX } from 'preact';
import { endsOf } from '../../../model/edge.js';
import { NO_CHOICE } from '../address.js';
import { Paged } from '../parts/paged.js';
import { Table } from '../parts/table.js';
import { useScreen } from '../screen.js';
import { LinkTags } from './details.js';
import { isChosen, type Link } from './links.js';

export function LinkTable({ links }: { links: readonly Link[] }): JSX.Element {
  const { address, to } = useScreen();
  const chosen = links.findIndex((link) => isChosen(link, address));
  return (
    <Paged id="edges" items={links} chosen={chosen}>
      {(some) => (
        <Table
          heading={['Source', 'Target', 'Relation', 'Lines', 'Kind']}
          rows={some.map((link) => [
            <a
              class="code"
              href={to({ ...NO_CHOICE, ...endsOf(link) })}
              aria-current={isChosen(link, address) || undefined}
            >
              {link.source}
            </a>,
            <code>{link.target}</code>,
            link.relation,
            link.sites.map(({ line }) => line).join(', '),
            <LinkTags link={link} />,
          ])}
        />
      )}
    </Paged>
  );
}
