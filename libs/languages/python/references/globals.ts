// What a name is bound to in a module: through imports, star imports and submodules.
import { groupBy, remember } from '../../../model/index.js';
import type { Imports } from './imports.js';
import {
  ABSENT,
  anyOf,
  isAbsent,
  only,
  orUnknown,
  outside,
  surely,
  through,
  unknown,
  type Meaning,
  type Patches,
} from './meaning.js';
import type { Memo } from './memo.js';
import { CHANGED, UNBOUND, type ImportRow, type Reach } from './tables.js';
import { isRewritten, type Module, type Unit } from './unit.js';

/** `from package import name` loads a submodule of that name. An attribute does not. */
type Access = 'attribute' | 'import';

const ONLY_CHANGED: Meaning = { origins: [], via: [], isChanged: true };

const GIVEN_TO_MODULES = /^__(name|doc|file|path|package|spec|loader|dict)__$/;

/** They can be anything, the fixture's own objects too. */
const HOLDERS = /^sys\.(std(in|out|err)|last_\w+)$/;

export const isVariable = ({ origins }: Meaning): boolean =>
  origins.length > 0 &&
  origins.every((one) => one.is === 'bound' && /variable|field/.test(one.row[0]));

export class Globals {
  readonly #stores = new Map<Unit, Map<unknown, unknown>>();
  readonly #namesakes = new Map<Unit, Map<string, number[]>>();

  constructor(
    private readonly imports: Imports,
    private readonly patches: Patches,
    private readonly memo: Memo,
  ) {}

  /** Any of the bindings of a reach, in whatever scope. */
  ofReach(unit: Unit, key: string, reach: Reach): Meaning {
    if (reach.length === 1) return this.#ofBinding(unit, key, reach[0]!);
    return anyOf(reach.map((binding) => this.#ofBinding(unit, key, binding)));
  }

  /** A global name of a module, where these bindings reach. */
  ofGlobal(unit: Unit, key: string, reach: Reach, access: Access = 'attribute'): Meaning {
    const { module, tables } = unit;
    if (isRewritten(tables.rewritten, key) || this.patches.has(module, null))
      return unknown('dynamic');
    const own = this.ofReach(unit, key, reach);
    if (this.patches.has(module, key))
      return isVariable(own) ? { ...own, isChanged: true } : unknown('dynamic');
    const submodule = this.imports.submodule(module, key);
    if (!submodule) return own;
    if (own.reason) return own.reason === 'cycle' && access === 'import' ? only(submodule) : own;
    if (own.origins.length > 0 && own.origins.every((one) => one === submodule)) return surely(own);

    // Loading a submodule for the first time binds it in its package, over whatever was there.
    const loadedAt = this.imports.lineThatLoads(unit, submodule.file);
    const isLoaded = access === 'import' || this.imports.isImported(submodule);
    if (isAbsent(own)) {
      if (loadedAt !== undefined) return only(submodule);
      if (unit.globals.has('__getattr__')) return unknown('dynamic');
      return isLoaded ? { ...only(submodule), mayBeAbsent: access === 'attribute' } : own;
    }
    if (own.mayBeAbsent) return isLoaded ? unknown('conditional') : own;
    const stands =
      !this.imports.isImported(submodule) || lineIn(unit, own) >= (loadedAt ?? Infinity);
    return stands ? own : unknown('conditional');
  }

  memberOf(module: Module, key: string, access: Access = 'attribute'): Meaning {
    const found = this.#attribute(module, key, access);
    if (isAbsent(found) && GIVEN_TO_MODULES.test(key)) return outside();
    return orUnknown(found, 'member');
  }

  memberOutside(path: string, key: string): Meaning {
    if (this.patches.has({ is: 'outside', path }, key)) return unknown('dynamic');
    return outside(HOLDERS.test(`${path}.${key}`) ? undefined : `${path}.${key}`);
  }

  /** What an import binds, without the import itself among the steps. */
  imported(unit: Unit, binding: number): Meaning {
    const meaning = this.#ofBinding(unit, '', binding);
    return meaning.reason ? meaning : { ...meaning, via: meaning.via.slice(1) };
  }

  #ofImport(unit: Unit, row: ImportRow): Meaning {
    const { name, before, ...written } = row[6];
    const from = this.imports.find(unit, written, name === undefined ? [] : [name]);
    const [module] = from.origins;
    if (name === undefined || !module) return from;
    if (module.is !== 'module')
      return module.is === 'outside' ? this.memberOutside(module.path!, name) : from;
    if (module.unit === unit)
      return orUnknown(this.ofGlobal(unit, name, before!, 'import'), 'member');
    const found = this.memberOf(module, name, 'import');
    if (found.reason === 'cycle') {
      // The package has not bound the name yet, so Python looks for a submodule.
      const submodule = this.imports.submodule(module, name);
      return submodule ? only(submodule) : found;
    }
    return row[5] ? found : this.unlessHalfRun(module, name, found, unit);
  }

  /** A member as `user` sees it, which the module may load before it has bound the name anew. */
  unlessHalfRun(module: Module, key: string, found: Meaning, user: Unit): Meaning {
    const isOpen =
      this.#isBoundTooLate(module, found, user) && this.#differsEarlier(module, key, found, user);
    return isOpen ? unknown('conditional') : found;
  }

  #guarded(unit: Unit, key: string | number, make: () => Meaning): Meaning {
    const store = remember(this.#stores, unit, () => new Map<unknown, unknown>());
    return this.memo.get(store, key, make, unknown);
  }

  #attribute(module: Module, key: string, access: Access): Meaning {
    const { unit } = module;
    if (unit)
      return this.#guarded(unit, `${access} ${key}`, () =>
        this.ofGlobal(unit, key, unit.lastReach(key), access),
      );
    if (module.file !== null) return unknown('excluded');
    const submodule = this.imports.submodule(module, key);
    return submodule ? only(submodule) : ABSENT;
  }

  #ofBinding(unit: Unit, key: string, binding: number): Meaning {
    if (binding === UNBOUND) return ABSENT;
    if (binding === CHANGED) return ONLY_CHANGED;
    const bound = unit.bound[binding];
    if (bound) return only(bound);
    const row = unit.tables.bindings[binding] as ImportRow;
    return row[0] === 'star'
      ? this.#guarded(unit, `${binding} ${key}`, () => this.#ofStar(unit, key, row))
      : this.#guarded(unit, binding, () => through(unit.stepAt(row), this.#ofImport(unit, row)));
  }

  #ofStar(unit: Unit, key: string, last: ImportRow): Meaning {
    // A package can have hundreds in a row, so those that lack the name take no stack.
    for (let row = last; ;) {
      const before = row[6].before!;
      const offered = through(unit.stepAt(row), this.#offered(unit, key, row));
      if (!isAbsent(offered))
        return offered.mayBeAbsent
          ? anyOf([surely(offered), this.ofReach(unit, key, before)])
          : offered;
      const earlier = unit.tables.bindings[before[0]!]!;
      if (before.length > 1 || earlier[0] !== 'star') return this.ofReach(unit, key, before);
      row = earlier;
    }
  }

  /** What a star import brings under a name. */
  #offered(importer: Unit, key: string, row: ImportRow): Meaning {
    const from = this.#guarded(importer, `from ${row[2]}:${row[3]}`, () =>
      this.imports.find(importer, row[6], ['*']),
    );
    const [module] = from.origins;
    if (module?.is === 'outside') return { ...outside(`${module.path}.${key}`), mayBeAbsent: true };
    if (module?.is !== 'module') return from;
    const { unit } = module;
    const all = unit?.tables.all;
    const isListed = unit?.listed.has(key);
    if (!isListed && (all ? !all.isOpen && !all.maybe.includes(key) : unit && key.startsWith('_')))
      return ABSENT;
    const found = this.#attribute(module, key, all ? 'import' : 'attribute');
    // A cycle of star imports only hands back what the others have bound.
    if (found.reason === 'cycle') return ABSENT;
    if (isListed && isAbsent(found)) return unknown('member');
    if (all && !isListed)
      return isAbsent(found) && !unit.globals.has('__getattr__') ? ABSENT : unknown('conditional');
    if (this.#isBoundTooLate(module, found, importer)) return { ...found, mayBeAbsent: true };
    return isListed ? surely(found) : found;
  }

  /** Whether a module loads its importer before it makes this binding. */
  #isBoundTooLate({ unit }: Module, found: Meaning, importer: Unit): boolean {
    const loadedAt = unit && this.imports.lineThatLoads(unit, importer.file);
    return loadedAt !== undefined && !found.reason && lineIn(unit!, found) > loadedAt;
  }

  /** Whether the importer may have got something else, from a module that was half run. */
  #differsEarlier(module: Module, key: string, found: Meaning, importer: Unit): boolean {
    const unit = module.unit!;
    const { bindings } = unit.tables;
    const namesakes = remember(this.#namesakes, unit, () =>
      groupBy([...bindings.keys()], (one) => (bindings[one]![4] ? '' : bindings[one]![1])),
    );
    const loadedAt = this.imports.lineThatLoads(unit, importer.file)!;
    const earlier = namesakes.get(key)?.findLast((one) => bindings[one]![2] < loadedAt);
    const origins = earlier
      ? this.ofReach(unit, key, [earlier]).origins
      : [this.imports.submodule(module, key) ?? []].flat();
    return origins.some((one) => one.is !== 'outside' && !found.origins.includes(one));
  }
}

/** The first line of a module that gives a meaning, or 0 if none does. */
function lineIn({ file }: Unit, { origins, via }: Meaning): number {
  const places = [
    ...via.slice(0, 1),
    ...origins.flatMap((one) => (one.is === 'bound' ? one.definition : [])),
  ];
  const lines = places.filter((one) => one.file === file).map(({ line }) => line);
  return lines.length > 0 ? Math.min(...lines) : 0;
}
