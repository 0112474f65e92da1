// Fills the tables of constants, as they are once every file of the fixture has been loaded.
import type { Declaration, Library, RubyFacts } from './facts.js';
import type { Loading } from './loading.js';
import { Lookup } from './lookup.js';
import { Namespace, type Site, type Written } from './namespace.js';

function addCore(top: Namespace, { core }: Library): void {
  for (const [path, names] of Object.entries(core)) {
    const parts = path === 'Object' ? [] : path.split('::');
    const own = parts.reduce((outer, name) => outer.member(name), top);
    own.core = new Set(names);
    own.isOutside = true;
  }
  for (const name of core.Object!) top.member(name).isOutside = true;
  top.members.set('Object', top);
}

/** A library such as `securerandom` or `net/http` defines the constant that its name spells. */
function addStandard(top: Namespace, said: readonly RubyFacts[], loading: Loading): void {
  const required = new Set(
    said.flatMap(({ loads = [] }) =>
      loads.flatMap((load) =>
        load.path && !loading.targets.has(load) && loading.isStandard(load.path)
          ? load.path.replace(/[/.].*|_/g, '')
          : [],
      ),
    ),
  );
  const names = said.flatMap(({ constants = [] }) => constants.map(([, , name]) => name));
  for (const name of new Set(names))
    if (required.has(name.toLowerCase()) && /[a-z]|^(JSON|YAML|URI|ERB|CGI|PP)$/.test(name))
      top.member(name).isOutside = true;
}

/** The namespace that a path would be, if none of the fixture's declarations makes it. */
function assume(lookup: Lookup, written: Written): Namespace {
  const found = lookup.moduleOf(written);
  if (typeof found !== 'string') return found;
  if (typeof written.owner !== 'number') return new Namespace();
  const [, , name, , , scope, owner] = written.facts.constants![written.owner]!;
  const holder = owner === null ? lookup.top : assume(lookup, { ...written, scope, owner });
  const own = holder.member(name);
  if (found === 'external') own.isOutside = true;
  return own;
}

function declare(lookup: Lookup, site: Site, holder: Namespace): void {
  const { kind, name } = site.declaration;
  const own = kind === 'singleton' ? holder.singleton : holder.member(name!);
  if (kind !== 'singleton') own.sites.push(site);
  if (kind !== 'singleton' && holder.core?.has(name!)) own.isOutside = true;
  lookup.declared.set(site.declaration, own);
}

/** The `A` of `class A::B` can be looked up only when the declarations that may be it are known. */
function addDeclarations(lookup: Lookup, said: readonly RubyFacts[]): void {
  const isPlain = ({ owner }: Declaration): boolean => typeof owner !== 'number';
  const writtenOf = ({ facts, declaration: { scope, owner = 'self' } }: Site): Written => ({
    facts,
    scope,
    owner,
  });
  const isReady = ({ facts, declaration }: Site): boolean =>
    !!lookup.scopeAt(facts, declaration.scope);
  let open = said.flatMap((facts) =>
    (facts.declarations ?? []).map((declaration) => ({ facts, declaration })),
  );
  while (open.length > 0) {
    open = open.filter((site) => {
      if (!isPlain(site.declaration) || !isReady(site)) return true;
      declare(lookup, site, assume(lookup, writtenOf(site)));
      return false;
    });
    lookup.forget();
    const ready = open.filter(isReady);
    const found = ready.filter((site) => typeof lookup.moduleOf(writtenOf(site)) !== 'string');
    const next = (found.length > 0 ? found : ready).map(
      (site) => [site, assume(lookup, writtenOf(site))] as const,
    );
    for (const [site, holder] of next) declare(lookup, site, holder);
    open = open.filter(({ declaration }) => !lookup.declared.has(declaration));
  }
}

function addChanges(lookup: Lookup, said: readonly RubyFacts[]): void {
  const changes: (() => void)[] = [];
  for (const facts of said) {
    for (const [verb, scope, owner, mixin] of facts.mixins ?? []) {
      const [target, written] = [
        lookup.moduleOf({ facts, scope, owner }),
        { facts, scope, owner: mixin },
      ];
      changes.push(() => {
        if (typeof target === 'string') return verb === 'extend' || lookup.floating.push(written);
        const holder = verb === 'extend' ? target.singleton : target;
        return holder[verb === 'prepend' ? 'prepended' : 'included'].push(written);
      });
    }
    for (const [name, scope, owner] of facts.setters ?? []) {
      const target = lookup.moduleOf({ facts, scope, owner });
      if (typeof target !== 'string') changes.push(() => (target.attached ?? target).set.add(name));
      else if (name !== null) changes.push(() => lookup.setSomewhere.add(name));
    }
  }
  for (const change of changes) change();
}

export function readTables(said: readonly RubyFacts[], library: Library, loading: Loading): Lookup {
  const lookup = new Lookup(loading);
  addCore(lookup.top, library);
  addStandard(lookup.top, said, loading);
  addDeclarations(lookup, said);
  lookup.forget();
  addChanges(lookup, said);
  lookup.forget();
  return lookup;
}
