// The members of classes and of their instances.
import { isVariable, type Globals } from './globals.js';
import {
  anyOf,
  only,
  outside,
  surely,
  unknown,
  type Meaning,
  type OfClass,
  type Origin,
  type Patches,
  type Resolver,
} from './meaning.js';
import { COMPUTED, isHollow, type Entry, type Orders } from './order.js';
import { isRewritten, type Bound, type Class } from './unit.js';

const OF_OBJECTS =
  /^__(class|delattr|dict|dir|doc|eq|format|[gl][et]|getattribute|hash|init|init_subclass|module|ne|new|reduce|reduce_ex|repr|setattr|sizeof|str|subclasshook)__$/;

const OF_CLASSES = /^(__(name|qualname|mro|base|bases|subclasses)__|mro)$/;

export const isClass = (entry: Entry): entry is Class => typeof entry !== 'string';

export class Members {
  constructor(
    private readonly parts: {
      resolver: Resolver;
      globals: Globals;
      orders: Orders;
      patches: Patches;
    },
  ) {}

  of(owner: OfClass, key: string): Meaning {
    const found = this.#search(owner, key);
    return owner.isExact || found.reason ? found : { ...found, mayBeOverridden: { owner, key } };
  }

  /** What the class's own body binds. */
  inBody({ unit, members }: Class, key: string): Meaning | undefined {
    const reach = members.get(key);
    return reach && this.parts.globals.ofReach(unit, key, reach);
  }

  /** What its methods assign to their receiver. With a property there, that defines nothing. */
  fieldsOf(type: Class, key: string): readonly Bound[] {
    const fields = type.fields.get(key) ?? [];
    if (fields.length === 0) return fields;
    const holder = this.parts.orders.of(type).find((one) => isClass(one) && one.members.has(key));
    return holder && this.isProperty(this.inBody(holder as Class, key)!) ? [] : fields;
  }

  isProperty({ origins }: Meaning): boolean {
    const isOne = (origin: Origin): boolean => {
      if (origin.is !== 'bound') return false;
      const { unit, row } = origin;
      if (row[0] === 'method') return row[6].isProperty ?? false;
      if (row[0] !== 'field' || typeof row[6] !== 'number' || row[6] >= 0) return false;
      const [callee] = this.parts.resolver.valuesOf(unit, -row[6]) ?? [];
      return callee?.is === 'outside' && callee.path === 'builtins.property';
    };
    return origins.length > 0 && origins.every(isOne);
  }

  /** The class and its bases, if it is known that no metaclass has a say in calling it. */
  withoutMetaclass(type: Class): Class[] | undefined {
    const order = this.parts.orders.of(type);
    const isKnown = order.every((one) => (isClass(one) ? !one.row.hasMetaclass : isHollow(one)));
    return isKnown ? order.filter(isClass) : undefined;
  }

  #search(owner: OfClass, key: string): Meaning {
    const { orders, patches } = this.parts;
    const { is, type } = owner;
    const order = orders.of(type).slice(is === 'super' ? 1 : 0);
    const classes = order.filter(isClass);
    if (is === 'instance' && classes.some(({ members }) => members.has('__getattribute__')))
      return unknown('dynamic');

    const found: Meaning[] = [];
    let isSettled = false;
    for (const [index, entry] of order.entries()) {
      if (!isClass(entry)) {
        if (isHollow(entry) && !key.startsWith('__')) continue;
        if (isSettled) continue;
        // A base outside the fixture may have the name too, but the receiver's own field is ahead.
        const isField = is === 'instance' && found.length > 0 && found.every(isVariable);
        const isBehind = order.slice(index).some((one) => isClass(one) && one.members.has(key));
        if (!isField || isBehind || order.includes(COMPUTED)) return unknown('base');
        isSettled = true;
        continue;
      }
      if (!isSettled) {
        const own = this.inBody(entry, key);
        const asClass = { is: 'class', type: entry, isExact: true } as const;
        if (isRewritten(entry.row.rewritten, key)) return unknown('dynamic');
        if (
          patches.has(asClass, key) ? !(own && isVariable(own)) : !own && patches.has(asClass, null)
        )
          return unknown('dynamic');
        if (own && (own.reason ?? own.origins.length > 0)) found.push(surely(own));
        isSettled = own !== undefined && !own.mayBeAbsent;
        if (isSettled && this.isProperty(own!)) break;
      }
      const isSeen = ({ row }: Bound): boolean =>
        is === 'instance' || (is === 'class' && (row[6] as { isClass: boolean }).isClass);
      found.push(...this.fieldsOf(entry, key).filter(isSeen).map(only));
    }
    const meaning = anyOf(found);
    if (is === 'instance' && owner.isExact && patches.has(owner, key))
      return isVariable(meaning) || this.isProperty(meaning) ? meaning : unknown('dynamic');
    if (found.length > 0) return meaning;
    const isOfType = is === 'class' && !classes.some(({ row }) => row.hasMetaclass);
    return OF_OBJECTS.test(key) || (isOfType && OF_CLASSES.test(key))
      ? outside()
      : unknown('member');
  }
}
