type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>;

const SVG_TAGS = new Set(['svg', 'g', 'path', 'rect', 'text', 'title', 'defs', 'marker']);

/** Builds an element. A string is always text, so no name or source line can become markup. */
export function h(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  node.append(...children.filter((child): child is Node | string => Boolean(child)));
  return node as HTMLElement;
}

/** A part of the drawing that works as a button. */
export function pressable(
  attributes: Attributes,
  label: string,
  press: () => void,
  ...children: Child[]
): HTMLElement {
  const node = h(
    'g',
    { ...attributes, tabindex: 0, role: 'button', 'aria-label': label, onclick: press },
    h('title', {}, label),
    ...children,
  );
  node.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    press();
  });
  return node;
}

export function table(heading: string[], rows: Child[][]): HTMLElement {
  const head = h('tr', {}, ...heading.map((title) => h('th', { scope: 'col' }, title)));
  const body = rows.map((cells) => h('tr', {}, ...cells.map((cell) => h('td', {}, cell))));
  return h(
    'div',
    { class: 'scroll' },
    h('table', {}, h('thead', {}, head), h('tbody', {}, ...body)),
  );
}

export const plural = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`;
