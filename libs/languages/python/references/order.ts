// The order in which Python searches a class and its bases.
import type { Resolver } from './meaning.js';
import type { Memo } from './memo.js';
import type { Class } from './unit.js';

/** A class of the fixture, or the dotted name of one outside it. */
export type Entry = Class | string;

/** A base that only running shows. It may derive from any class, so nothing after it is known. */
export const COMPUTED = '?';

/** They add nothing that code looks up. */
export const isHollow = (entry: Entry): boolean => entry === 'typing.Generic';

/** C3. With no consistent order Python refuses the class. */
function linearize(lists: readonly (readonly Entry[])[]): Entry[] {
  const order: Entry[] = [];
  for (let rest = lists; rest.length > 0;) {
    const next = rest.find(([head]) => rest.every((list) => !list.includes(head!, 1)))?.[0];
    if (next === undefined) return [COMPUTED];
    order.push(next);
    rest = rest
      .map((list) => (list[0] === next ? list.slice(1) : list))
      .filter(({ length }) => length > 0);
  }
  return order;
}

// Each class keeps its whole order, so the memory would grow with the square.
const MOST_ENTRIES = 200;

export class Orders {
  readonly #orders = new Map<Class, unknown>();

  constructor(
    private readonly resolver: Resolver,
    private readonly memo: Memo,
  ) {}

  /** It starts with the class, and leaves out `object`. */
  of(type: Class): readonly Entry[] {
    return this.memo.get(
      this.#orders,
      type,
      () => {
        const order = [type, ...this.#inherited(type)];
        return order.length > MOST_ENTRIES
          ? [...order.slice(0, MOST_ENTRIES - 1), COMPUTED]
          : order;
      },
      () => [COMPUTED],
    );
  }

  #inherited({ unit, row }: Class): readonly Entry[] {
    const bases = row.bases
      .map((term): Entry => {
        const [value, other] = this.resolver.valuesOf(unit, term) ?? [];
        if (value?.is === 'class' && value.isExact && !other) return value.type;
        return (value?.is === 'outside' && !other && value.path) || COMPUTED;
      })
      .filter((base) => base !== 'builtins.object');
    const lists = bases.map((base) => (typeof base === 'string' ? [base] : this.of(base)));
    if (lists.length < 2) return lists[0] ?? [];
    if (lists.some((list) => list.includes(COMPUTED))) return [lists[0]![0]!, COMPUTED];
    return linearize([...lists, bases]);
  }
}
