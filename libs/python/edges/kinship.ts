import { folderOf } from '../../graph/index.js';
import { remember, type Insight } from '../../runner/index.js';
import type { ImportFact } from '../helper/answers.js';
import { isPackageFile } from './layout.js';
import type { Program } from './link.js';
import { absoluteName } from './modules.js';

const ANY = '*';

const withoutExtension = (file: string): string => file.replace(/\.pyi?$/, '');

export function insightInto({ modules, facts }: Program): Insight {
  /** Adds the files that `fact` takes `name` from, and those that pass it on to them. */
  function follow(file: string, fact: ImportFact, name: string, seen: Set<string>): void {
    const view = modules.viewFrom(file);
    const module = absoluteName(fact, fact.package?.split('.') ?? view.packageParts) ?? '';
    const submodule = view.locate(`${module}.${name}`);
    if (submodule) visit(submodule, ANY, seen);
    const own = view.locate(module);
    if (own) visit(own, name, seen);
  }

  function visit(file: string, name: string, seen: Set<string>): void {
    if (seen.has(`${file}\0${name}`)) return;
    seen.add(`${file}\0${name}`);
    // A plain module's imports are its own business, until one of them is asked for by name.
    if (name === ANY && !isPackageFile(file)) return;
    const { imports = [], bindings = [] } = facts.get(file) ?? {};
    const original = bindings.findLast((one) => one.name === name)?.from?.name ?? name;
    for (const fact of imports.filter(({ container, via }) => container === null && !via)) {
      for (const offered of fact.names ?? []) {
        if (name === ANY) follow(file, fact, offered, seen);
        else if (offered === original || offered === ANY) follow(file, fact, original, seen);
      }
    }
  }

  const reached = new Map<string, Set<string>>();
  const reachedFrom = (source: string): Set<string> =>
    remember(reached, source, () => {
      const seen = new Set<string>();
      for (const fact of facts.get(source)?.imports ?? []) {
        for (const name of fact.names ?? [ANY]) follow(source, fact, name, seen);
      }
      return new Set([...seen].map((key) => key.split('\0')[0]!));
    });

  return {
    moduleFile: (name, from) => modules.viewFrom(from).locate(name) ?? undefined,
    kinship: {
      reexports: (source, target) => reachedFrom(source).has(target),
      ancestors: (_, target, imported) =>
        isPackageFile(target) && imported.some((file) => file.startsWith(folderOf(target))),
      stubs: (source, target, imported) =>
        [source, ...imported].some((file) => withoutExtension(file) === withoutExtension(target)),
    },
  };
}
