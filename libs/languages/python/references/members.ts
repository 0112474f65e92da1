// The members of classes and of their instances.
import { isVariable, type Globals } from './globals.js';
import {
  ABSENT,
  anyOf,
  isOutside,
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

const WRITTEN_BY_DECORATORS =
  /^__(init|repr|eq|[gl][et]|hash|[sd]e[tl]attr|[gs]etstate|match_args|slots|replace)__$/;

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
      return isOutside(this.parts.resolver.valuesOf(unit, -row[6]), 'builtins.property');
    };
    return origins.length > 0 && origins.every(isOne);
  }

  /** The class and its bases, if it is known that no metaclass has a say in calling it. */
  withoutMetaclass(type: Class): Class[] | undefined {
    const order = this.parts.orders.of(type);
    const isKnown = order.every((one) =>
      isClass(one) ? one.row.metaclass === null : isHollow(one),
    );
    return isKnown ? order.filter(isClass) : undefined;
  }

  /** The field that a keyword fills, if `dataclass` writes the `__init__` of this order. */
  dataFieldOf(classes: readonly Class[], key: string): Meaning | undefined {
    const first = classes.find((one) => one.members.has('__init__') || this.#isDataClass(one));
    const isPlain = ({ row }: Class): boolean => row.decorators.length < 2;
    if (!first || first.members.has('__init__') || !classes.every(isPlain)) return undefined;
    const holder = classes.slice(classes.indexOf(first)).find((one) => one.members.has(key));
    // With `init=False` it writes none, and the base's takes the keyword.
    const mayInherit =
      first.row.decorators[0]! < 0 && classes.some((one) => one.members.has('__init__'));
    const own =
      holder && !mayInherit && this.#isDataClass(holder) ? this.inBody(holder, key) : undefined;
    return own && isVariable(own) ? surely(own) : undefined;
  }

  #isDataClass({ unit, row }: Class): boolean {
    return row.decorators.some((term) =>
      isOutside(this.parts.resolver.valuesOf(unit, Math.abs(term)), 'dataclasses.dataclass'),
    );
  }

  /** Whether a class may have the member, or another one, though its body does not say so. */
  #isMadeUp(type: Class, key: string, own: Meaning | undefined): boolean {
    const { patches } = this.parts;
    const asClass = { is: 'class', type, isExact: true } as const;
    if (isRewritten(type.row.rewritten, key)) return true;
    if (patches.has(asClass, key)) return !(own && isVariable(own));
    if (own) return false;
    if (patches.has(asClass, null) || patches.has(asClass, '__bases__')) return true;
    // Python hides a base's `__hash__`, and `dataclass` and its like write special methods.
    if (key === '__hash__' && type.members.has('__eq__')) return true;
    return type.row.decorators.length > 0 && WRITTEN_BY_DECORATORS.test(key);
  }

  /** A property of the metaclass comes before a member of the class. */
  #isHiddenByMetaclass({ unit, row }: Class, key: string): boolean {
    const values = row.metaclass === null ? [] : this.parts.resolver.valuesOf(unit, row.metaclass);
    const orders = values?.flatMap((one) =>
      one.is === 'class' ? this.parts.orders.of(one.type) : [],
    );
    return (
      orders?.filter(isClass).some((one) => this.isProperty(this.inBody(one, key) ?? ABSENT)) ??
      false
    );
  }

  #search(owner: OfClass, key: string): Meaning {
    const { orders, patches } = this.parts;
    const { is, type } = owner;
    const order = orders.of(type).slice(is === 'super' ? 1 : 0);
    const classes = order.filter(isClass);
    const onInstances = (name: string): boolean =>
      classes.some((one) => patches.has({ is: 'instance', type: one, isExact: false }, name));
    const isOpaque =
      is === 'class'
        ? classes.some((one) => this.#isHiddenByMetaclass(one, key))
        : is === 'instance' &&
          (onInstances('__class__') ||
            classes.some(({ members }) => members.has('__getattribute__')));
    if (isOpaque) return unknown('dynamic');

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
        if (this.#isMadeUp(entry, key, own)) return unknown('dynamic');
        // Each class has its own.
        if (!own && /^__(doc|module)__$/.test(key) && found.length === 0) return outside();
        if (own && (own.reason ?? own.origins.length > 0)) found.push(surely(own));
        isSettled = own !== undefined && !own.mayBeAbsent;
        if (isSettled && this.isProperty(own!)) break;
      }
      const isSeen = ({ row }: Bound): boolean =>
        is === 'instance' || (is === 'class' && (row[6] as { isClass: boolean }).isClass);
      found.push(...this.fieldsOf(entry, key).filter(isSeen).map(only));
    }
    const meaning = anyOf(found);
    if (is === 'instance' && onInstances(key))
      return isVariable(meaning) || this.isProperty(meaning) ? meaning : unknown('dynamic');
    if (found.length > 0) return meaning;
    const isOfType = is === 'class' && !classes.some(({ row }) => row.metaclass !== null);
    return OF_OBJECTS.test(key) || (isOfType && OF_CLASSES.test(key))
      ? outside()
      : unknown('member');
  }
}
