// Where the keyboard's focus goes, and what is kept in view.
import { isSameChoice, type Address } from './address.js';

const find = (selector: string): HTMLElement | null => document.querySelector(selector);
const findAll = (selector: string): HTMLElement[] => [
  ...document.querySelectorAll<HTMLElement>(selector),
];

function distanceFromView(element: Element): number {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.max(0, -top, bottom - innerHeight);
}

/** An edge can be marked twice, as an arrow and as a row. The one that is nearer to hand counts. */
const markedIn = (region: string): HTMLElement | undefined =>
  findAll(`${region} [aria-current="true"]`).sort(
    (left, right) => distanceFromView(left) - distanceFromView(right),
  )[0];

/** A new page of a list is read from its top. The links there keep the focus, to page on. */
function followPage(page: string): void {
  const list = findAll('.paged').find(({ dataset }) => page.startsWith(`${dataset.list}:`));
  const links = list?.firstElementChild;
  links?.scrollIntoView({ block: 'nearest' });
  if (!links?.contains(document.activeElement)) list?.focus({ preventScroll: true });
}

/** A drawing may be bigger than its frame, and its findings must not lie outside it. */
function revealFindings(): void {
  const [frame, badge] = [find('.canvas'), find('.canvas .node:not(.outside) .findings')];
  if (!frame || !badge) return;
  const [outer, inner] = [frame.getBoundingClientRect(), badge.getBoundingClientRect()];
  frame.scrollBy(inner.x - (outer.x + outer.width / 2), inner.y - (outer.y + outer.height / 2));
}

/** Draws the page for a new address, and then follows the change. */
export function withFocus(before: Address | undefined, now: Address, draw: () => void): void {
  const wasMarked = markedIn('.work');
  draw();
  const hasChanged = (key: keyof Address): boolean => before?.[key] !== now[key];
  const isNewPage = before !== undefined && hasChanged('fixture');
  const isNewChoice = !isSameChoice(before ?? {}, now);
  if (isNewPage || (before && hasChanged('view'))) scrollTo(0, 0);
  if ((['fixture', 'view', 'folder', 'tool'] as const).some(hasChanged)) revealFindings();
  if (isNewChoice || hasChanged('view')) {
    find('aside')?.scrollTo(0, 0);
    for (const marked of [markedIn('.work'), markedIn('aside')])
      marked?.scrollIntoView({ block: distanceFromView(marked) > 0 ? 'center' : 'nearest' });
  }
  if (before && now.page && hasChanged('page') && !isNewChoice) return followPage(now.page);
  const details = findAll('aside .details').at(-1);
  const { activeElement: active, body } = document;
  if (active?.matches('input, select') && !isNewPage) return;
  if (isNewChoice && details) {
    if (!active?.closest('.steps')) details.focus({ preventScroll: true });
  } else if (isNewPage) find('h1')?.focus();
  else if (isNewChoice && wasMarked?.matches('main a') && !hasChanged('folder')) wasMarked.focus();
  else if (before && (active === body || hasChanged('folder')))
    find('.work')?.focus({ preventScroll: true });
}

/** The arrow keys go through the names of a file, or the items of a list or of the drawing. */
function neighbourOf(target: Element, key: string): HTMLElement | undefined {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  const holder = target.closest('.text, .items, .canvas');
  if (!step || !holder) return undefined;
  const links = [...holder.querySelectorAll<HTMLElement>('a')];
  const rest = (step > 0 ? links : links.reverse()).slice(links.indexOf(target as HTMLElement) + 1);
  const row = /Up|Down/.test(key) && target.closest('.row');
  return rest.find((one) => one.closest('.row') !== row);
}

function actionFor(target: Element, key: string): (() => void) | undefined {
  if (key === ' ' && target.matches('.canvas a'))
    return () => location.assign(target.getAttribute('href')!);
  const next =
    key === 'Escape' ? (markedIn('aside') ?? markedIn('.work')) : neighbourOf(target, key);
  if (next) return () => (next === target ? markedIn('.work') : next)?.focus();
  const control = findAll('[data-key]').findLast(({ dataset }) => dataset.key === key);
  return control && (() => (control.matches('input') ? control.focus() : control.click()));
}

export function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input')) return;
  if (event.key === 'Escape' && target.matches('select')) return;
  const action = actionFor(target, event.key);
  if (!action) return;
  event.preventDefault();
  action();
}
