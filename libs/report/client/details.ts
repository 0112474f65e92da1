import { h, plural, table } from './dom.js';
import { stroke } from './drawing.js';
import { needsAttention, type Link, type Mark } from './links.js';

const MOST_DETAILS = 25;
const PAGE = 100;

const tags = (link: Link): HTMLElement =>
  h(
    'span',
    {},
    ...link.marks.map(({ name, style, sign }) =>
      h('span', { class: `tag ${style}` }, `${sign} ${name}`.trim()),
    ),
    link.finding?.known && h('span', { class: 'tag' }, 'known'),
  );

const urgentFirst = (links: readonly Link[]): Link[] => [
  ...links.filter(needsAttention),
  ...links.filter((link) => !needsAttention(link)),
];

function describeLink(link: Link): HTMLElement {
  const { source, target, sites, finding } = link;
  return h(
    'article',
    {},
    h('h3', {}, `${source} → ${target}`),
    tags(link),
    ...sites.flatMap(([line, text, container, cell]) => [
      h(
        'p',
        { class: 'quiet' },
        `${cell ? `Cell ${cell}, line` : 'Line'} ${line}${container ? `, in ${container}` : ''}`,
      ),
      h('pre', {}, text),
    ]),
    finding?.kind === 'phantom' &&
      h('p', {}, 'The tool reports this edge, and the compiler does not.'),
    link.drift === 'removed' &&
      h('p', {}, 'expected.json has this edge, and the oracle no longer does.'),
    ...(finding?.shrink
      ? [
          h('p', { class: 'quiet' }, 'To shrink it:'),
          h('pre', { class: 'command' }, finding.shrink),
        ]
      : []),
  );
}

export function describeLinks(links: readonly Link[]): HTMLElement[] {
  if (links.length === 0)
    return [h('p', { class: 'quiet' }, 'Choose an edge to see its source lines.')];
  const more =
    links.length > MOST_DETAILS
      ? [h('p', { class: 'quiet' }, `…and ${plural(links.length - MOST_DETAILS, 'more edge')}.`)]
      : [];
  return [...urgentFirst(links).slice(0, MOST_DETAILS).map(describeLink), ...more];
}

export function linkTable(links: readonly Link[], choose: (links: Link[]) => void): HTMLElement {
  const sorted = urgentFirst(links);
  const holder = h('div');
  const show = (amount: number): void => {
    const rows = sorted
      .slice(0, amount)
      .map((link) => [
        h('button', { class: 'plain', onclick: () => choose([link]) }, link.source),
        h('code', {}, link.target),
        link.relation,
        link.sites.map(([line]) => line).join(', '),
        tags(link),
      ]);
    const showMore = (): void => {
      show(amount + 5 * PAGE);
      holder.querySelectorAll<HTMLElement>('button')[amount]?.focus();
    };
    const more =
      sorted.length > amount
        ? [h('button', { onclick: showMore }, `Show more of ${plural(sorted.length, 'edge')}`)]
        : [];
    holder.replaceChildren(table(['Source', 'Target', 'Relation', 'Lines', 'Kind'], rows), ...more);
  };
  show(PAGE);
  return holder;
}

export function legend(marks: readonly Mark[]): HTMLElement {
  const points = [2, 24, 46].map((x) => ({ x, y: 9 }));
  const sample = (mark: Mark): HTMLElement =>
    h(
      'svg',
      { width: 50, height: 18, 'aria-hidden': 'true' },
      h('g', { class: `edge ${mark.style}` }, ...stroke([mark], points)),
    );
  return h(
    'ul',
    { class: 'legend', 'aria-label': 'Legend' },
    ...marks.map((mark) => h('li', {}, sample(mark), mark.name)),
  );
}
