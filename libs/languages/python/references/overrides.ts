// Which members of a base a subclass stands in front of.
import { groupBy, remember, type Definition } from '../../../model/index.js';
import type { Linker } from './linker.js';
import type { OfClass } from './meaning.js';
import { isClass } from './members.js';
import type { Class } from './unit.js';

const keysOf = ({ members, fields }: Class): string[] => [
  ...new Set([...members.keys(), ...fields.keys()]),
];

export class Overrides {
  readonly #linker: Linker;
  readonly #orders: Map<Class, Class[]>;
  readonly #holders: Map<string, { type: Class }[]>;
  /** For a class, the others that the orders of its subclasses have, and those of them after it. */
  readonly #relatives = new Map<Class, { all: Set<Class>; after: Set<Class> }>();

  constructor(classes: readonly Class[], linker: Linker) {
    this.#linker = linker;
    this.#orders = new Map(classes.map((type) => [type, linker.orders.of(type).filter(isClass)]));
    const held = classes.flatMap((type) => keysOf(type).map((key) => ({ type, key })));
    this.#holders = groupBy(held, ({ key }) => key);
    for (const order of this.#orders.values()) {
      for (const [index, base] of order.entries()) {
        const own = new Set(this.#orders.get(base));
        const found = remember(this.#relatives, base, () => ({
          all: new Set<Class>(),
          after: new Set<Class>(),
        }));
        for (const [at, one] of order.entries()) {
          if (own.has(one)) continue;
          found.all.add(one);
          if (at > index) found.after.add(one);
        }
      }
    }
  }

  /** Whether the member may be another one, when the receiver is of a subclass. */
  canDiffer({ is, type }: OfClass, key: string): boolean {
    const relatives = this.#relatives.get(type)?.[is === 'super' ? 'after' : 'all'];
    if (!relatives?.size) return false;
    return this.#holders.get(key)?.some((one) => relatives.has(one.type)) ?? false;
  }

  /** Gives each member's definitions their `overrides`. */
  mark(): void {
    for (const [type, order] of this.#orders) {
      // With several bases, one of them can hide a member of another.
      const hiding = order.slice(0, type.row.bases.length > 1 ? -1 : Math.min(order.length - 1, 1));
      for (const [index, own] of hiding.entries()) {
        for (const key of keysOf(own)) {
          const base = order.find((one, at) => at > index && this.#holds(one, key));
          const hidden = base ? this.#definitionsOf(base, key) : [];
          for (const definition of hidden.length > 0 ? this.#definitionsOf(own, key) : [])
            definition.overrides = [...new Set([...(definition.overrides ?? []), ...hidden])];
        }
      }
    }
  }

  #holds(type: Class, key: string): boolean {
    return type.members.has(key) || this.#linker.members.fieldsOf(type, key).length > 0;
  }

  /** A name that the body of a class imports is defined elsewhere. */
  #definitionsOf(type: Class, key: string): Definition[] {
    const inBody = (type.members.get(key) ?? []).flatMap((one) => type.unit.bound[one] ?? []);
    return [...inBody, ...this.#linker.members.fieldsOf(type, key)].map((one) => one.definition);
  }
}
