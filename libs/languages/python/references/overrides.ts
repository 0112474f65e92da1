// Which member of a base each member stands in front of.
import type { Definition } from '../../../model/index.js';
import type { Linker } from './linker.js';
import { isClass, keysOf } from './members.js';
import type { Class } from './unit.js';

export function markOverrides(classes: readonly Class[], { members, orders }: Linker): void {
  const definitionsOf = (type: Class, key: string): Definition[] =>
    [...(members.inBody(type, key)?.origins ?? []), ...members.fieldsOf(type, key)].flatMap(
      (one) =>
        one.is === 'bound' && one.unit === type.unit && !one.row[0].startsWith('func')
          ? one.definition
          : [],
    );
  const holds = (type: Class, key: string): boolean =>
    type.members.has(key) || members.fieldsOf(type, key).length > 0;

  for (const type of classes) {
    const order = orders.of(type).filter(isClass);
    // With several bases, one of them can hide a member of another.
    const hiding = type.row.bases.length > 1 ? order.slice(0, -1) : order.slice(0, 1);
    for (const [index, own] of order.length > 1 ? hiding.entries() : []) {
      for (const key of keysOf(own)) {
        const base = order.find((one, at) => at > index && holds(one, key));
        const hidden = base ? definitionsOf(base, key) : [];
        for (const definition of hidden.length > 0 ? definitionsOf(own, key) : [])
          definition.overrides = [...new Set([...(definition.overrides ?? []), ...hidden])];
      }
    }
  }
}
