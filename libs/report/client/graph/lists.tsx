// The edges of a chosen file or arrow. Choosing one of them opens it in its place in the list.
import type { JSX } from 'preact';
import { endsOf } from '../../../model/edge.js';
import { count } from '../../../model/text.js';
import { NEW_VIEW, NO_EDGE, type Address } from '../address.js';
import { ChosenEdge, LinkTags } from '../edges/details.js';
import { isChosen, useLinks, type Link } from '../edges/links.js';
import { Paged } from '../parts/paged.js';
import { Details } from '../parts/stage.js';
import { Matching, Problem } from '../parts/text.js';
import { useFixture } from '../screen.js';
import { trail, type Tree } from './folding.js';

export interface Listing {
  id: string;
  noun: string;
  has: (link: Link) => boolean;
  label: (link: Link) => string;
}

export const isWithin = ({ entries }: Tree, file: string, folder: string): boolean =>
  trail(entries.get(file)!).some(({ path }) => path === folder);

export function listingsOf(tree: Tree, { file, from, to }: Address): Listing[] {
  if (file !== undefined)
    return [
      {
        id: 'imports',
        noun: 'import',
        has: (one) => one.source === file,
        label: (one) => one.target,
      },
      {
        id: 'importers',
        noun: 'importer',
        has: (one) => one.target === file,
        label: (one) => one.source,
      },
    ];
  if (from === undefined) return [];
  const has = ({ source, target }: Link): boolean =>
    isWithin(tree, source, from) && isWithin(tree, target, to ?? '');
  return [{ id: 'arrow', noun: 'edge', has, label: (one) => `${one.source} → ${one.target}` }];
}

function List({ id, noun, has, label }: Listing): JSX.Element {
  const { address, to } = useFixture();
  const { all, shown } = useLinks();
  const links = shown.filter(has);
  const chosen = links.find((link) => isChosen(link, address));
  return (
    <section>
      <h4>
        <Matching shown={links.length} all={all.filter(has).length} noun={noun} />
      </h4>
      <Paged id={id} items={links} size={500} chosen={chosen && links.indexOf(chosen)}>
        {(some) => (
          <ul class="items">
            {some.map((link) => (
              <li class="row">
                <a
                  class="code"
                  href={to(link === chosen ? NO_EDGE : endsOf(link))}
                  aria-current={link === chosen || undefined}
                >
                  {label(link)}
                </a>{' '}
                {link === chosen ? <ChosenEdge /> : <LinkTags link={link} />}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

export function Lists({ tree }: { tree: Tree }): JSX.Element {
  const { address, fixture, score, to } = useFixture();
  const { shown } = useLinks();
  const { file, from, to: end, source } = address;
  const ends = file === undefined ? [from!, end ?? ''] : [file];
  const unknown = ends.find((path) => !tree.entries.has(path));
  if (unknown !== undefined) return <Problem>The graph has no file or folder "{unknown}".</Problem>;
  const listings = listingsOf(tree, address);
  const index = fixture.sources.findIndex((one) => one.file === file);
  const findings = score?.references?.bySource[index];
  const isListed = shown.some(
    (link) => isChosen(link, address) && listings.some(({ has }) => has(link)),
  );
  return (
    <Details title={ends.join(' → ')}>
      {index >= 0 && (
        <p>
          <a href={to({ ...NEW_VIEW, view: 'source', file })}>
            Show its text{findings ? `, with ${count(findings, 'finding')} on names` : ''}
          </a>
        </p>
      )}
      {source !== undefined && !isListed && <ChosenEdge />}
      {listings.map((listing) => (
        <List {...listing} />
      ))}
    </Details>
  );
}
