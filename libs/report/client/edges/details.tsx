import type { JSX } from 'preact';
import { describeLine } from '../../../model/edge.js';
import { NEW_VIEW } from '../address.js';
import type { SiteData } from '../data.js';
import { ShrinkCommand } from '../parts/command.js';
import { Details, Hidden } from '../parts/stage.js';
import { Marked, Problem, Tag } from '../parts/text.js';
import { useFixture } from '../screen.js';
import { isChosen, useLinks, type Link } from './links.js';

export const LinkTags = ({ link }: { link: Link }): JSX.Element => (
  <span>
    {link.marks.map(({ name, style, sign }) => (
      <Tag style={style} text={`${sign} ${name}`.trim()} />
    ))}
    {link.finding?.known && <Tag style="known" text="known" />}
  </span>
);

function Site({ site }: { site: SiteData }): JSX.Element {
  const place = describeLine(site).replace(/^./, (first) => first.toUpperCase());
  return (
    <>
      <p class="quiet">{place + (site.container ? `, in ${site.container}` : '')}</p>
      <pre>
        <Marked excerpt={site.excerpt} />
      </pre>
    </>
  );
}

const DRIFT = {
  added: 'The oracle has this edge, and expected.json does not.',
  removed: 'expected.json has this edge, and the oracle no longer does.',
};

const VERDICTS = {
  phantom: 'reports this edge, and it is none.',
  missed: 'does not report this edge.',
  unjudged: 'reports this edge, and it is not judged.',
};

function LinkDetails({ link }: { link: Link }): JSX.Element {
  const { fixture, score, to } = useFixture();
  const { source, sites, finding, drift } = link;
  const [first] = [...sites, ...(finding?.suspects ?? [])];
  const hasSource = first && fixture.sources.some(({ file, packed }) => file === source && packed);
  return (
    <>
      <LinkTags link={link} />
      {finding && (
        <p>{[score!.tool, VERDICTS[finding.kind], finding.why].filter(Boolean).join(' ')}</p>
      )}
      {drift && <p>{DRIFT[drift]}</p>}
      {!!finding?.suspects?.length && <h4>What may have caused it</h4>}
      {[...sites, ...(finding?.suspects ?? [])].map((site) => (
        <Site site={site} />
      ))}
      <ShrinkCommand command={finding?.shrink} />
      {hasSource && (
        <p>
          <a
            href={to({
              ...NEW_VIEW,
              view: 'source',
              q: undefined,
              file: source,
              at: `${first.line}`,
            })}
          >
            Show the line in its file
          </a>
        </p>
      )}
    </>
  );
}

export function ChosenEdge(): JSX.Element {
  const { address, score } = useFixture();
  const { all, shown } = useLinks();
  const title = `${address.source} → ${address.target ?? ''}`;
  const links = all.filter((link) => isChosen(link, address));
  if (links.length === 0)
    return (
      <Problem>
        The oracle has no edge {title}
        {score?.edges && `, and ${score.tool} has no such phantom`}.
      </Problem>
    );
  if (!shown.some((link) => isChosen(link, address))) return <Hidden />;
  return (
    <Details title={title}>
      {links.map((link) => (
        <LinkDetails link={link} />
      ))}
    </Details>
  );
}
