import type { Insight } from '../../../language/index.js';
import { folderOf, remember } from '../../../model/index.js';
import type { ScannedImport } from '../helper/answers.js';
import { isPackageFile } from './layout.js';
import type { Program } from './link.js';
import { importedName } from './modules.js';

const ANY = '*';

const withoutExtension = (file: string): string => file.replace(/\.pyi?$/, '');

export function insightInto({ modules, scans }: Program): Insight {
  /** Adds the files that `imported` takes `name` from, and those that pass it on to them. */
  function follow(file: string, imported: ScannedImport, name: string, seen: Set<string>): void {
    const view = modules.viewFrom(file);
    const module = importedName(imported, view) ?? '';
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
    const { imports = [], bindings = [] } = scans.get(file) ?? {};
    const original = bindings.findLast((one) => one.name === name)?.from?.name ?? name;
    for (const imported of imports.filter(({ container, via }) => container === null && !via)) {
      for (const offered of imported.names ?? []) {
        if (name === ANY) follow(file, imported, offered, seen);
        else if (offered === original || offered === ANY) follow(file, imported, original, seen);
      }
    }
  }

  const reached = new Map<string, Set<string>>();
  const reachedFrom = (source: string): Set<string> =>
    remember(reached, source, () => {
      const seen = new Set<string>();
      for (const imported of scans.get(source)?.imports ?? []) {
        for (const name of imported.names ?? [ANY]) follow(source, imported, name, seen);
      }
      return new Set([...seen].map((key) => key.split('\0')[0]!));
    });

  return {
    moduleNames(file) {
      const parts = file.replace(/(\/__init__)?\.\w+$/, '').split('/');
      return parts.map((_, start) => parts.slice(start).join('.'));
    },
    moduleFile: (name, from) => modules.viewFrom(from).locate(name) ?? undefined,
    kinship: {
      reexports: (source, target) => reachedFrom(source).has(target),
      ancestors: (_, target, trueTargets) =>
        isPackageFile(target) && trueTargets.some((file) => file.startsWith(folderOf(target))),
      stubs: (source, target, trueTargets) =>
        [source, ...trueTargets].some(
          (file) => withoutExtension(file) === withoutExtension(target),
        ),
    },
  };
}
