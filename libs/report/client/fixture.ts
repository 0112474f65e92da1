import { describePlace } from '../../model/edge.js';
import type { FixtureData } from './data.js';
import { describeLinks, legend, linkTable } from './details.js';
import { h, plural, table } from './dom.js';
import { draw } from './drawing.js';
import { buildTree, trail, type Entry } from './folding.js';
import { linksOf, marksOf, type Link } from './links.js';
import { scoreText, stateTag } from './overview.js';

function diagnosticsOf({ diagnostics }: FixtureData): HTMLElement[] {
  const rows = diagnostics
    .slice(0, 500)
    .map((one) => [h('code', {}, describePlace(one.file, one)), one.kind, one.message]);
  return rows.length === 0
    ? []
    : [
        h(
          'details',
          {},
          h('summary', {}, plural(diagnostics.length, 'diagnostic')),
          table(['Place', 'Kind', 'Message'], rows),
        ),
      ];
}

export function fixturePage(fixture: FixtureData, firstTool: string | undefined): HTMLElement[] {
  const title = [
    h('h1', { tabindex: -1 }, `${fixture.name} `, stateTag(fixture)),
    ...[fixture.note ?? [], fixture.warnings].flat().map((text) => h('pre', {}, text)),
  ];
  if (!fixture.language) return title;

  const marks = marksOf(fixture);
  const search = h('input', {
    type: 'search',
    id: 'search',
    placeholder: 'A file or a kind  ( / )',
  }) as HTMLInputElement;
  const options = fixture.scores.map(({ tool }, index) =>
    h('option', { value: tool, selected: firstTool ? tool === firstTool : index === 0 }, tool),
  );
  const tools = h(
    'select',
    { id: 'tool' },
    ...options,
    h('option', { value: '' }, 'none'),
  ) as HTMLSelectElement;
  const [verdict, crumbs, note, rows] = [
    h('span'),
    h('nav', { 'aria-label': 'Folders', class: 'crumbs' }),
    h('p', { class: 'quiet' }),
    h('section'),
  ];
  const [canvas, details] = [
    h('div', { class: 'canvas' }),
    h(
      'aside',
      { 'aria-live': 'polite', 'aria-label': 'The chosen edge', tabindex: -1 },
      ...describeLinks([]),
    ),
  ];
  const choose = (chosen: Link[]): void => {
    details.replaceChildren(...describeLinks(chosen));
    details.scrollIntoView({ block: 'nearest' });
  };

  function show(): void {
    const score = fixture.scores.find(({ tool }) => tool === tools.value);
    verdict.replaceChildren(
      score
        ? h(
            'span',
            { class: score.passed ? 'good' : 'bad' },
            scoreText(score) + (score.failures.length > 0 ? ` (${score.failures.join('; ')})` : ''),
          )
        : '',
    );
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (text: string): boolean =>
      words.every((word) => text.toLowerCase().includes(word));
    const links = linksOf(fixture, tools.value, marks).filter((link) =>
      matches([link.source, link.target, ...link.marks.map(({ name }) => name)].join(' ')),
    );
    const { top, leaves } = buildTree(
      new Set([
        ...fixture.files.filter(matches),
        ...links.flatMap(({ source, target }) => [source, target]),
      ]),
    );

    const enter = (scope: Entry): void => {
      const open = (entry: Entry): void => {
        if (entry.children.length === 0)
          return choose(
            links.filter(({ source, target }) => source === entry.path || target === entry.path),
          );
        enter(entry);
        crumbs.querySelector<HTMLElement>('button:last-child')?.focus();
      };
      const drawn = draw({ scope, leaves, links, marks, open, choose });
      crumbs.replaceChildren(
        ...trail(scope).map((entry) =>
          h('button', { class: 'plain', onclick: () => open(entry) }, entry.label),
        ),
      );
      canvas.replaceChildren(
        top.files > 0 ? drawn.picture : h('p', { class: 'quiet' }, 'Nothing matches.'),
      );
      note.textContent = drawn.note;
    };
    enter(top);
    rows.replaceChildren(h('h2', {}, plural(links.length, 'edge')), linkTable(links, choose));
  }

  let pause: number | undefined;
  search.addEventListener('input', () => {
    clearTimeout(pause);
    pause = setTimeout(show, 150);
  });
  tools.addEventListener('change', show);
  show();
  const toolChoice = options.length > 0 && h('label', {}, 'Tool ', tools);
  return [
    ...title,
    h('div', { class: 'controls' }, h('label', {}, 'Search ', search), toolChoice, verdict),
    h(
      'div',
      { class: 'stage' },
      h('div', { class: 'card' }, crumbs, canvas, note, legend(marks)),
      details,
    ),
    ...diagnosticsOf(fixture),
    rows,
  ];
}
