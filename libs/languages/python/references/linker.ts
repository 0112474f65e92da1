// Gives each term its meaning and its value, across the files.
import { remember } from '../../../model/index.js';
import { isTransparent } from './decorators.js';
import { Globals } from './globals.js';
import type { Imports } from './imports.js';
import { parameterOf } from './keywords.js';
import {
  anyOf,
  isAbsent,
  isOutside,
  only,
  orUnknown,
  outside,
  Patches,
  surely,
  unknown,
  type Meaning,
  type Origin,
  type Resolver,
  type Value,
} from './meaning.js';
import { Members } from './members.js';
import { Memo } from './memo.js';
import { Orders } from './order.js';
import type { Reach, Term } from './tables.js';
import type { Unit } from './unit.js';

type Values = readonly Value[] | undefined;

/** A string or a container of the standard library's own class. */
const BUILT_IN: Value = { is: 'outside', path: 'builtins.literal' };

const GIVES_BUILT_IN =
  /^(builtins\.(list|dict|set|frozenset|tuple|bytearray|sorted)|collections\.(Counter|OrderedDict|defaultdict|deque)|io\.(Bytes|String)IO)$/;

const IMPORTERS = ['importlib.import_module', 'pytest.importorskip'];

/** The values of all, or `undefined` if one has none that is known. */
function gather<Item>(
  items: readonly Item[] | undefined,
  valuesOf: (item: Item) => Values,
): Values {
  const lists = items?.map(valuesOf);
  if (!lists?.every((list) => list !== undefined)) return undefined;
  const values = lists.length === 1 ? lists[0]! : lists.flat();
  return values.length > 0 ? values : undefined;
}

export class Linker implements Resolver {
  readonly members: Members;
  readonly orders: Orders;
  readonly #imports: Imports;
  readonly #globals: Globals;
  readonly #isTrusting: boolean;
  readonly #memo = new Memo();
  readonly #values = new Map<Unit, Map<number, unknown>>();

  /** With no patches `found` it takes each thing for what it is written as, a decorated class too. */
  constructor(imports: Imports, found?: Patches) {
    const patches = found ?? new Patches();
    this.#isTrusting = !found;
    const globals = (this.#globals = new Globals(imports, patches, this.#memo));
    const orders = (this.orders = new Orders(this, this.#memo));
    this.members = new Members({ resolver: this, globals, orders, patches });
    this.#imports = imports;
  }

  meaningOf(unit: Unit, number: number): Meaning {
    const term = unit.tables.terms[number]!;
    switch (term[0]) {
      case 'local': {
        const own = this.#globals.ofReach(unit, term[2], term[3]);
        const behind = own.mayBeAbsent && term[4] ? this.meaningOf(unit, term[4]) : undefined;
        const isBehind = behind && behind.reason !== 'unbound';
        return orUnknown(isBehind ? anyOf([surely(own), behind]) : own, 'unbound');
      }
      case 'global':
        return this.#ofGlobal(unit, term[2], term[3], term[4] === 1);
      case 'member':
        return this.#ofMember(unit, number, term[3], term[2]);
      case 'keyword':
        return this.#each(unit, term[3], 'callee', (callee) => parameterOf(this, callee, term[2]));
      case 'module':
        return this.#imports.find(unit, { module: term[2], level: term[3] });
      case 'imported':
        return this.#globals.imported(unit, term[2]);
      case 'exported':
        return this.#globals.memberOf(unit.module, term[2], 'import');
      case 'either':
        return this.meaningOf(unit, term[3]).reason === 'unbound'
          ? this.meaningOf(unit, term[2])
          : unknown('conditional');
      case 'class':
        return only(unit.bound[unit.classes[term[2]]!.row.binding]!);
      default:
        return unknown('receiver');
    }
  }

  valuesOf(unit: Unit, number: number): Values {
    if (number === 0) return undefined;
    return this.#memo.get(
      remember(this.#values, unit, () => new Map<number, unknown>()),
      number,
      () =>
        number < 0
          ? gather(this.valuesOf(unit, -number), (callee) => this.#resultOf(callee))
          : this.#valuesOfTerm(unit, unit.tables.terms[number]!, number),
      () => undefined,
    );
  }

  #ofGlobal(unit: Unit, key: string, reach: Reach, isBuiltIn: boolean): Meaning {
    const own = this.#globals.ofGlobal(unit, key, reach);
    if (!isBuiltIn || !own.mayBeAbsent) return orUnknown(own, 'unbound');
    const builtIn = this.#globals.memberOutside('builtins', key);
    return isAbsent(own) ? builtIn : surely(anyOf([own, builtIn]));
  }

  #each(
    unit: Unit,
    term: number,
    otherwise: 'callee' | 'receiver',
    meaningOf: (value: Value) => Meaning | undefined,
  ): Meaning {
    const values = this.valuesOf(unit, term);
    if (!values) return unknown(otherwise);
    const meaning = anyOf(values.map((value) => meaningOf(value) ?? unknown(otherwise)));
    return orUnknown(meaning, otherwise);
  }

  #ofMember(unit: Unit, number: number, of: number, key: string): Meaning {
    const isAccessor = /^[gs]etter$|^deleter$/.test(key) && unit.tables.terms[of]?.[0] === 'local';
    if (isAccessor && this.members.isProperty(this.meaningOf(unit, of))) return outside();
    return this.#each(unit, of, 'receiver', (owner) => {
      if (owner.is === 'module') {
        const found = this.#globals.memberOf(owner, key);
        return unit.atLoad.has(number)
          ? this.#globals.unlessHalfRun(owner, key, found, unit)
          : found;
      }
      if (owner.is === 'outside') return this.#globals.memberOutside(owner.path!, key);
      return owner.is === 'bound' ? undefined : this.members.of(owner, key);
    });
  }

  #resultOf(callee: Value): Values {
    if (callee.is === 'outside') return GIVES_BUILT_IN.test(callee.path!) ? [BUILT_IN] : undefined;
    if (callee.is !== 'class' || !callee.isExact) return undefined;
    const classes = this.members.withoutMetaclass(callee.type);
    const isPlain = classes?.every(({ members }) => !members.has('__new__'));
    return isPlain ? [{ ...callee, is: 'instance' }] : undefined;
  }

  #valuesOfTerm(unit: Unit, term: Term, number: number): Values {
    if (term[0] === 'literal') return [BUILT_IN];
    if (term[0] === 'super') return this.#superOf(unit, term);
    if (term[0] === 'loaded')
      return gather(this.valuesOf(unit, term[3]), (callee) =>
        callee.is === 'outside' && IMPORTERS.includes(callee.path!)
          ? this.valuesIn(this.#imports.find(unit, { module: term[2], level: 0 }))
          : undefined,
      );
    if (term[0] === 'instance')
      return gather(this.valuesOf(unit, term[2]), (one) =>
        one.is === 'class' ? [{ ...one, is: 'instance', isExact: false }] : undefined,
      );
    const classesOf = (of: number): Values =>
      gather(this.valuesOf(unit, of), (one) =>
        one.is === 'instance' ? [{ ...one, is: 'class' }] : undefined,
      );
    if (term[0] === 'type')
      return isOutside(this.valuesOf(unit, term[3]), 'builtins.type')
        ? classesOf(term[2])
        : undefined;
    const meaning = this.meaningOf(unit, number);
    const isClassOf =
      term[0] === 'member' && term[2] === '__class__' && meaning.origins[0]?.is === 'outside';
    return isClassOf ? classesOf(term[3]) : this.valuesIn(meaning);
  }

  #superOf(unit: Unit, [, , callee, inClass, start, self]: Term & ['super', ...unknown[]]): Values {
    if (!isOutside(this.valuesOf(unit, callee), 'builtins.super')) return undefined;
    const type = unit.classes[inClass]!;
    const isOwn = (term = 0): boolean =>
      this.valuesOf(unit, term)?.every((one) => 'type' in one && one.type === type) ?? false;
    if (start === undefined) return [{ is: 'super', type, isExact: false }];
    const [named] = this.valuesOf(unit, start) ?? [];
    const isExact = named?.is === 'class' && named.isExact;
    return isExact && isOwn(start) && isOwn(self)
      ? [{ is: 'super', type, isExact: false }]
      : undefined;
  }

  valuesIn({ origins, reason, isChanged, mayBeOverridden }: Meaning): Values {
    if (reason ?? isChanged) return undefined;
    const values = gather(origins, (origin) => this.#valuesOfOrigin(origin));
    // A subclass may have another class under that name.
    return mayBeOverridden && values?.some(({ is }) => is !== 'bound') ? undefined : values;
  }

  #valuesOfOrigin(origin: Origin): Values {
    if (origin.is === 'module') return [origin];
    if (origin.is === 'outside') return origin.path === undefined ? undefined : [origin];
    const { unit, row } = origin;
    switch (row[0]) {
      case 'variable':
        return row[6] === null ? [] : this.valuesOf(unit, row[6]);
      case 'parameter': {
        if (!row[6]) return undefined;
        const type = unit.classes[row[6].class]!;
        return [{ is: row[6].isClass ? 'class' : 'instance', type, isExact: false }];
      }
      case 'function':
      case 'method':
        return isTransparent(this, unit, row[6].decorators) ? [origin] : undefined;
      case 'class': {
        const type = unit.classes[row[6]]!;
        const isKept = this.#isTrusting || isTransparent(this, unit, type.row.decorators);
        return isKept ? [{ is: 'class', type, isExact: true }] : undefined;
      }
      default:
        // A field can be a descriptor, and any code can assign to it.
        return undefined;
    }
  }
}
