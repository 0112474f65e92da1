import type { JSX } from 'preact';
import { useScreen } from '../screen.js';
import { number } from './text.js';

interface Props<Item> {
  /** What the address calls the list. */
  id: string;
  items: readonly Item[];
  size?: number;
  /** The index of the chosen item. Its page is shown, unless the address names another. */
  chosen?: number;
  describe?: (some: Item[]) => string;
  children: (some: Item[]) => JSX.Element;
}

/** A list of any length, a page at a time. It shows nothing of an empty one. */
export function Paged<Item>(props: Props<Item>): JSX.Element | null {
  const { id, items, size = 100, chosen = 0, describe, children } = props;
  const { address, to } = useScreen();
  if (items.length === 0) return null;
  const last = Math.ceil(items.length / size);
  const [, list, asked] = /^(.*):([1-9]\d*)$/.exec(address.page ?? '') ?? [];
  const page = Math.min(
    last,
    list === id ? Number(asked) : 1 + Math.floor(Math.max(0, chosen) / size),
  );
  const start = (page - 1) * size;
  const some = items.slice(start, start + size);
  const link = (title: string, other: number): JSX.Element =>
    other === page || other < 1 || other > last ? (
      <span class="quiet">{title}</span>
    ) : (
      <a href={to({ page: `${id}:${other}` })}>{title}</a>
    );
  const range = `${number(start + 1)}–${number(start + some.length)} of ${number(items.length)}`;
  return (
    <div class="paged" data-list={id} tabindex={-1}>
      {last > 1 && (
        <div class="pages" role="group" aria-label="Pages">
          <span>{describe?.(some) ?? range}</span>
          {link('First', 1)}
          {link('Previous page', page - 1)}
          {link('Next page', page + 1)}
          {link('Last', last)}
        </div>
      )}
      {children(some)}
      {page < last && <div class="pages">{link('Go on to the next page', page + 1)}</div>}
    </div>
  );
}
