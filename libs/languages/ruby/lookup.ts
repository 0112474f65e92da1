// Ruby's search for a constant: the lexical scopes, then the ancestors of the nearest, then Object.
import { groupBy, remember, type Reason } from '../../model/index.js';
import type { Declaration, RubyFacts, Scope } from './facts.js';
import type { Loading } from './loading.js';
import { Namespace, type Site, type Written } from './namespace.js';

export type Found = Namespace | 'external' | Reason;

/** `unknown` stands for any number of ancestors that cannot be seen. */
type Ancestor = Namespace | 'unknown';

/** One use of a name. */
interface Search {
  facts: RubyFacts;
  name: string;
  offset: number | null;
}

const LONGEST_CHAIN = 200;

/** Stands before some modules, and makes unknown each name that two of them have. */
function contestedIn(modules: readonly Ancestor[]): Namespace {
  const names = modules.flatMap((one) => (one === 'unknown' ? [] : [...one.members.keys()]));
  const guard = new Namespace();
  for (const [name, own] of groupBy(names, String)) if (own.length > 1) guard.set.add(name);
  return guard;
}

export class Lookup {
  readonly top = new Namespace();
  /** What each declaration declares, once that is known. */
  readonly declared = new Map<Declaration, Namespace>();
  /** The modules that are mixed into something that only running shows. */
  readonly floating: Written[] = [];
  /** The names that `const_set` gives to such a thing. */
  readonly setSomewhere = new Set<string>();
  readonly #loading: Loading;
  /** Those whose value or ancestors are being worked out. */
  readonly #open = new Set<Namespace>();
  readonly #found = new Map<object, Found>();
  readonly #ancestors = new Map<Namespace, Ancestor[]>();
  #floatingNames: Map<string, Set<Namespace>> | undefined;

  constructor(loading: Loading) {
    this.#loading = loading;
  }

  /** The tables have changed. */
  forget(): void {
    this.#found.clear();
    this.#ancestors.clear();
    this.#floatingNames = undefined;
  }

  scopeAt(facts: RubyFacts, scope: Scope): Namespace | undefined {
    return typeof scope === 'number' ? this.declared.get(facts.declarations![scope]!) : this.top;
  }

  /** The class or module that an expression stands for, through any `A = B`. */
  moduleOf({ facts, scope, owner }: Written): Found {
    if (owner === 'computed') return 'receiver';
    if (owner === 'top') return this.top;
    if (owner === 'self') return this.scopeAt(facts, scope) ?? 'receiver';
    const found = this.constantAt(facts, owner);
    if (typeof found === 'string') return found;
    const values = found.sites.filter(
      ({ declaration: { kind, isMade } }) => kind === 'variable' && !isMade,
    );
    if (values.length === 0) return found;
    const { sameAs, scope: own } = values[0]!.declaration;
    if (sameAs === undefined || found.definitions.length > 1) return 'receiver';
    if (this.#open.has(found)) return 'cycle';
    const other = { facts: values[0]!.facts, scope: own, owner: sameAs };
    return this.#following(found, () => this.moduleOf(other)) ?? 'too-deep';
  }

  constantAt(facts: RubyFacts, index: number): Found {
    const row = facts.constants![index]!;
    const known = this.#found.get(row);
    if (known) return known;
    const [, , name, , , scope, owner, offset] = row;
    const search = { facts, name, offset };
    const found =
      owner === null
        ? this.#inScope(search, scope)
        : this.#inside(search, this.moduleOf({ facts, scope, owner }));
    // The name of a mixin has been looked up meanwhile, and before that mixin was an ancestor.
    return remember(this.#found, row, () => found);
  }

  /** Gives nothing if that would make too long a chain. */
  #following<Result>(own: Namespace, work: () => Result): Result | undefined {
    if (this.#open.size >= LONGEST_CHAIN) return undefined;
    this.#open.add(own);
    const result = work();
    this.#open.delete(own);
    return result;
  }

  #inside(search: Search, owner: Found): Found {
    if (typeof owner === 'string') return owner === 'external' ? owner : 'receiver';
    const found = this.#among(search, this.#ancestorsOf(owner));
    if (owner.isOutside && (!found || found === 'base') && owner !== this.top) return 'external';
    return found ?? (owner === this.top ? 'unbound' : 'member');
  }

  #inScope(search: Search, scope: Scope): Found {
    const { facts } = search;
    const lexical: Namespace[] = [];
    for (let at = scope; typeof at === 'number'; at = facts.declarations![at]!.scope) {
      const own = this.scopeAt(facts, at);
      if (!own) return 'receiver';
      if (own !== this.top) lexical.push(own);
    }
    const nearest = this.scopeAt(facts, scope)!;
    const near = this.#among(search, lexical);
    const found =
      near ??
      this.#among(search, [...this.#ancestorsOf(nearest), ...this.#ancestorsOf(this.top)]) ??
      'unbound';
    if (!near && nearest !== this.top && this.#mayFloat(search.name, found)) return 'dynamic';
    if (typeof found === 'string' || this.#isLoaded(facts, found)) return found;
    // No program loads it with this file, so one that is further out may be meant.
    const around = [...lexical, ...this.#ancestorsOf(nearest), this.top];
    const rivals = around.flatMap(
      (one) => (one !== 'unknown' && one.members.get(search.name)) || [],
    );
    const isRival = (one: Namespace): boolean =>
      one !== found && this.#isLoaded(facts, one) && !this.#comesLater(search, one);
    return rivals.some(isRival) ? 'conditional' : found;
  }

  #among(search: Search, holders: readonly Ancestor[]): Found | undefined {
    const { name } = search;
    let doubt: Reason | undefined;
    for (const holder of holders) {
      const member = holder === 'unknown' ? undefined : holder.members.get(name);
      if (member && !this.#comesLater(search, member)) {
        // Whether or not a gem hides one of Ruby's own constants, the name leads outside.
        const isBuiltIn = member.isOutside && member.sites.length === 0;
        return doubt === 'base' && isBuiltIn ? member : (doubt ?? member);
      }
      if (holder === 'unknown') doubt ??= 'base';
      else if (holder.core?.has(name)) return 'external';
      else if (holder.set.has(name)) return 'dynamic';
      else if (holder.set.has(null)) doubt ??= 'dynamic';
    }
    return doubt;
  }

  /** While a file loads, what only a later line of it defines is not there yet. */
  #comesLater({ facts, offset }: Search, { sites, isOutside }: Namespace): boolean {
    const isLater = (site: Site): boolean =>
      site.facts === facts && (site.declaration.start ?? 0) > offset!;
    return offset !== null && !isOutside && sites.length > 0 && sites.every(isLater);
  }

  #isLoaded({ file }: RubyFacts, { sites, isOutside }: Namespace): boolean {
    return (
      isOutside ||
      sites.some(({ facts }) => facts.file === file) ||
      sites.some(({ facts }) => this.#loading.loadedWith(file).has(facts.file))
    );
  }

  #mayFloat(name: string, found: Found): boolean {
    if (!this.#floatingNames) {
      const names = (this.#floatingNames = new Map<string, Set<Namespace>>());
      for (const holder of this.floating.flatMap((one) => this.#chainOf(one)))
        for (const [own, member] of holder === 'unknown' ? [] : holder.members)
          remember(names, own, () => new Set<Namespace>()).add(member);
    }
    const others = [...(this.#floatingNames.get(name) ?? [])].filter((one) => one !== found);
    return this.setSomewhere.has(name) || others.length > 0;
  }

  #chainOf(written: Written): Ancestor[] {
    const found = this.moduleOf(written);
    return typeof found === 'string'
      ? ['unknown']
      : found === this.top
        ? []
        : this.#ancestorsOf(found);
  }

  /** In the order of the search, and without those of Object. */
  #ancestorsOf(own: Namespace): Ancestor[] {
    return (
      this.#ancestors.get(own) ?? this.#following(own, () => this.#gather(own)) ?? [own, 'unknown']
    );
  }

  #gather(own: Namespace): Ancestor[] {
    const first: Ancestor[] = own.isOpaque ? [own, 'unknown'] : [own];
    // The name of a mixin is looked up among the ancestors that are there by then.
    this.#ancestors.set(own, first);
    const above = own.attached ? this.#aboveSingleton(own.attached) : this.#basesOf(own);
    let [prepended, included]: [Ancestor[], Ancestor[]] = [[], []];
    const all = (): Ancestor[] => [...first, ...prepended, ...included, ...above];
    const added = (written: Written): Ancestor[] => {
      const before = all();
      this.#ancestors.set(own, before);
      return this.#chainOf(written).filter((one) => one === 'unknown' || !before.includes(one));
    };
    for (const written of own.included) included = [...added(written), ...included];
    for (const written of own.prepended) prepended = [...added(written), ...prepended];
    // Of mixins from several files, the order of loading decides which comes first.
    if (new Set([...own.included, ...own.prepended].map(({ facts }) => facts)).size > 1)
      first.push(contestedIn([...prepended, ...included]));
    this.#ancestors.set(own, all());
    return all();
  }

  #basesOf({ sites, holder }: Namespace): Ancestor[] {
    const chains = sites.flatMap(({ facts, declaration: { base, scope } }) =>
      base === undefined ? [] : [this.#chainOf({ facts, scope, owner: base })],
    );
    // `class Minitest::Test` may reopen a class that has a base.
    if (chains.length === 0 && holder?.isOpaque) return ['unknown'];
    // Programs that have nothing to do with each other may each have a class of this name.
    return chains.some((chain) => chain[0] !== chains[0]![0]) ? ['unknown'] : (chains[0] ?? []);
  }

  #aboveSingleton(attached: Namespace): Ancestor[] {
    const [base] = this.#basesOf(attached);
    const inherited = base && base !== 'unknown' ? this.#ancestorsOf(base.singleton) : [];
    const own = this.#ancestorsOf(attached);
    return [...inherited.filter((one) => !own.includes(one)), ...own];
  }
}
