import { folderOf, foldersOutward, remember, type BlindSpot } from '../../../model/index.js';
import { pytestFolders, type Layout } from './layout.js';
import { topName, type Modules, type View } from './modules.js';

export type Advice = Required<Pick<BlindSpot, 'message' | 'targets'>>;

interface Guess {
  folder: string;
  file: string;
}

const asSetting = (folder: string): string => JSON.stringify(folder.slice(0, -1) || '.');

/** Words the blind spots for imports that give no edge. It never decides an edge. */
export class Adviser {
  readonly #layout: Layout;
  readonly #modules: Modules;
  readonly #holders = new Map<string, string[]>();
  #pytestFolders: string[] | undefined;

  constructor(layout: Layout, modules: Modules) {
    this.#layout = layout;
    this.#modules = modules;
  }

  tooHigh(
    source: string,
    { module, level, names = [] }: { module: string; level: number; names?: string[] },
    packageParts: readonly string[],
  ): Advice {
    const start =
      packageParts.length > 0
        ? `climbs above the top package "${packageParts[0]}"`
        : 'has no package to start from';
    const folder = foldersOutward(source)[level - 1];
    return {
      message: `The relative import "${'.'.repeat(level)}${module}" ${start}. If the package starts higher up, set "packageRoots" to the folder that holds it.`,
      targets: folder === undefined ? [] : this.#filesOf(folder, module, names),
    };
  }

  /** Why a module that looks local was not found. Another distribution's gets no advice. */
  unresolved(
    source: string,
    view: View,
    module: string,
    { isRelative, names = [] }: { isRelative: boolean; names?: readonly string[] },
  ): Advice | undefined {
    const top = topName(module);
    const found = view.locate(top);
    if (found === undefined && this.#modules.standard.has(top)) {
      const message = `"${module}" does not resolve, since "${top}" belongs to the standard library. Rename the package, or set "packageRoots" to a folder further out.`;
      return isRelative ? { message, targets: [] } : undefined;
    }
    const guesses = isRelative ? [] : this.#guesses(source, module, names);
    const meant = guesses.findLast(({ folder }) => source.startsWith(folder)) ?? guesses[0];
    if (meant) {
      const targets = guesses.flatMap(({ folder }) => this.#filesOf(folder, module, names));
      return { message: this.#wayTo(meant, source, module, found), targets };
    }
    if (found === undefined && !isRelative) return undefined;
    const message = `"${module}" does not resolve: the fixture has no .py or .pyi file for it. If another folder holds it, add that to "packageRoots". If it is generated or compiled, add its name to "allowUnread".`;
    return { message, targets: [] };
  }

  #wayTo({ folder, file }: Guess, source: string, module: string, found?: string | null): string {
    if (this.#layout.roots.includes(folder))
      return `"${module}" does not resolve, since ${found ?? 'another folder'} comes before ${file}. Change the order of "packageRoots".`;
    const script = folder === folderOf(source) ? `"${source}" to "entryPoints", or ` : '';
    const otherwise = `add ${script}${asSetting(folder)} to "packageRoots".`;
    this.#pytestFolders ??= pytestFolders(this.#layout.names);
    return source.startsWith(folder) && this.#pytestFolders.includes(folder)
      ? `"${module}" does not resolve, though pytest would find ${file}. Set "pytestPaths": true in oracle.config.json, or add ${asSetting(folder)} to "packageRoots".`
      : `"${module}" does not resolve. If it means ${file}, ${otherwise}`;
  }

  /** The files that `from module import names` could name, if `folder` were searched. */
  #filesOf(folder: string, module: string, names: readonly string[]): string[] {
    const stem = folder + module.replaceAll('.', '/');
    return [stem, ...names.map((name) => (module ? `${stem}/${name}` : stem + name))]
      .flatMap((one) =>
        one === folder ? [`${one}__init__.py`] : [`${one}/__init__.py`, `${one}.py`, `${one}.pyi`],
      )
      .filter((file) => this.#modules.hasFile(file));
  }

  #guesses(source: string, module: string, names: readonly string[]): Guess[] {
    const top = topName(module);
    const own = folderOf(source);
    return (
      remember(this.#holders, top, () => this.#holdersOf(top))
        // A module inside some other package is not what a top-level name means.
        .filter((folder) => folder === own || !this.#modules.isPackage(folder))
        .flatMap((folder) => {
          const file = this.#filesOf(folder, module, names).find((one) => one !== source);
          return file ? [{ folder, file }] : [];
        })
    );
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
