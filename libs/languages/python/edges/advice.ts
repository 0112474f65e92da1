import { folderOf, remember } from '../../../model/index.js';
import type { Layout } from './layout.js';
import { topName, type Modules, type View } from './modules.js';

const asSetting = (folder: string): string => JSON.stringify(folder.slice(0, -1) || '.');

/** Words the diagnostics for imports that give no edge. It never decides an edge. */
export class Adviser {
  readonly #layout: Layout;
  readonly #modules: Modules;
  readonly #holders = new Map<string, string[]>();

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
    const top = topName(module);
    const own = folderOf(source);
    const stem = module.replaceAll('.', '/');
    const guesses = remember(this.#holders, top, () => this.#holdersOf(top))
      // A module inside some other package is not what a top-level name means.
      .filter((folder) => folder === own || !this.#modules.isPackage(folder))
      .flatMap((folder) => {
        const files = ['/__init__.py', '.py', '.pyi'].map((ending) => folder + stem + ending);
        const file = files.find((one) => one !== source && this.#modules.hasFile(one));
        return file ? [{ folder, file }] : [];
      });
    return guesses.findLast(({ folder }) => own.startsWith(folder)) ?? guesses[0];
  }

  /** The folders that have a module or a subfolder of that name, shallowest first. */
  #holdersOf(name: string): string[] {
    const ends = [`/${name}/`, `/${name}.py`];
    const folders = this.#layout.names.flatMap((file) => {
      if (!file.includes(name)) return [];
      const starts = ends.map((end) => `/${file}`.indexOf(end)).filter((start) => start >= 0);
      return starts.map((start) => file.slice(0, start));
    });
    return [...new Set(folders)].sort((left, right) => left.length - right.length);
  }
}
