import { folderOf, foldersAbove, groupBy } from '../../graph/index.js';
import type { Layout } from './layout.js';
import { topName, type Modules, type View } from './modules.js';

const asSetting = (folder: string): string => JSON.stringify(folder.slice(0, -1) || '.');

/** Words the diagnostics for imports that give no edge. It never decides an edge. */
export class Adviser {
  readonly #layout: Layout;
  readonly #modules: Modules;
  /** For each name, the folders that have a module or a subfolder of that name. */
  #holders: Map<string, { folder: string }[]> | undefined;
  #names: ReadonlySet<string> | undefined;

  constructor(layout: Layout, modules: Modules) {
    this.#layout = layout;
    this.#modules = modules;
  }

  tooHigh(written: string, packageParts: readonly string[]): string {
    const start =
      packageParts.length > 0
        ? `climbs above the top package "${packageParts[0]}"`
        : 'has no package to start from';
    return `The relative import "${written}" ${start}. If the package starts higher up, set "packageRoots" to the folder that holds it.`;
  }

  /** Why a module that looks local was not found. Another distribution's gets no message. */
  unresolved(source: string, view: View, module: string, isRelative: boolean): string | undefined {
    const top = topName(module);
    const found = view.locate(top);
    if (found === undefined && this.#modules.standard.has(top)) {
      return isRelative
        ? `"${module}" does not resolve, since "${top}" belongs to the standard library.`
        : undefined;
    }
    const meant = isRelative ? undefined : this.#probablyMeant(source, module);
    if (meant && this.#layout.roots.includes(meant.folder)) {
      return `"${module}" does not resolve, since ${found ?? 'another folder'} comes before ${meant.file}. Change the order of "packageRoots".`;
    }
    if (meant) {
      const script = meant.folder === folderOf(source) ? `"${source}" to "entryPoints", or ` : '';
      return `"${module}" does not resolve. If it means ${meant.file}, add ${script}${asSetting(meant.folder)} to "packageRoots".`;
    }
    if (found === undefined && !isRelative) return undefined;
    return `"${module}" does not resolve: the fixture has no .py or .pyi file for it. If another folder holds it, add that to "packageRoots".`;
  }

  #probablyMeant(source: string, module: string): { folder: string; file: string } | undefined {
    const names = (this.#names ??= new Set(this.#layout.names));
    this.#holders ??= this.#indexHolders();
    const own = folderOf(source);
    const stem = module.replaceAll('.', '/');
    const guesses = (this.#holders.get(topName(module)) ?? [])
      // A module inside some other package is not what a top-level name means.
      .filter(({ folder }) => folder === own || !this.#modules.isPackage(folder))
      .flatMap(({ folder }) => {
        const files = ['/__init__.py', '.py', '.pyi'].map((ending) => folder + stem + ending);
        const file = files.find((one) => one !== source && names.has(one));
        return file ? [{ folder, file }] : [];
      });
    return guesses.findLast(({ folder }) => own.startsWith(folder)) ?? guesses[0];
  }

  #indexHolders(): Map<string, { folder: string }[]> {
    const stems = this.#layout.names.flatMap((file) => [
      file.replace(/\.pyi?$/, ''),
      ...foldersAbove(file).map((folder) => folder.slice(0, -1)),
    ]);
    const entries = [...new Set(stems)].map((stem) => ({ stem, folder: folderOf(stem) }));
    entries.sort((left, right) => left.folder.length - right.folder.length);
    return groupBy(entries, ({ stem, folder }) => stem.slice(folder.length));
  }
}
