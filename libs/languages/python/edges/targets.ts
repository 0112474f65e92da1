import { remember } from '../../../model/index.js';
import type { Binding, FileScan } from '../helper/answers.js';
import type { Modules, View } from './modules.js';

/** Decides which modules a statement names. It needs each package's own file for that. */
export class TargetFinder {
  readonly #modules: Modules;
  readonly #scans: ReadonlyMap<string, FileScan>;
  readonly #hidden = new Map<string, Set<string>>();

  constructor(modules: Modules, scans: ReadonlyMap<string, FileScan>) {
    this.#modules = modules;
    this.#scans = scans;
  }

  /** The modules behind `from <module> import <names>` in `source`. */
  modulesNamed(source: string, view: View, module: string, names: readonly string[]): string[] {
    const submodules = view.submodules(module);
    if (!submodules) return [module];
    const file = view.locate(module);
    const hidden = file && file !== source ? this.#hiddenBy(file) : undefined;
    const exported = file && names.includes('*') ? this.#scans.get(file)?.all : undefined;
    const all = exported ? [...names, ...exported] : names;
    const loaded = all.filter((name) => submodules.has(name) && !hidden?.has(name));
    const named = loaded.map((name) => `${module}.${name}`);
    return loaded.length < all.length ? [module, ...named] : named;
  }

  /** The names that a package binds to something other than its submodule of that name. */
  #hiddenBy(packageFile: string): Set<string> {
    return remember(this.#hidden, packageFile, () => {
      const bindings = packageFile.endsWith('.py') ? this.#scans.get(packageFile)?.bindings : [];
      const hiding = bindings?.filter((binding) => !this.#isFromSubmodule(packageFile, binding));
      return new Set(hiding?.map(({ name }) => name));
    });
  }

  #isFromSubmodule(packageFile: string, { name, from }: Binding): boolean {
    if (!from) return false;
    if (from.level === 1) return from.module ? from.module === name : from.name === name;
    const view = this.#modules.viewFrom(packageFile);
    const origin = view.absolute(from);
    if (origin === undefined) return false;
    // By file and not by name, since a package can be reached through two roots.
    const isSubmodule = (dotted: string): boolean =>
      dotted.endsWith(`.${name}`) && view.locate(dotted.slice(0, -name.length - 1)) === packageFile;
    return (
      isSubmodule(origin) || (from.name !== undefined && isSubmodule(`${origin}.${from.name}`))
    );
  }
}

/** The `__init__.py` files that Python runs on its way to `module`. */
export function ancestorFiles(view: View, module: string): string[] {
  const parts = module.split('.');
  return parts
    .slice(1)
    .map((_, index) => view.locate(parts.slice(0, index + 1).join('.')))
    .filter((file): file is string => file?.endsWith('/__init__.py') ?? false);
}
