import { folderOf, foldersOutward, remember, type BlindSpot } from '../../../model/index.js';
import { isPackageFile, isTestFile, pytestFolders, type Layout } from './layout.js';
import { topName, type Located, type Modules, type View } from './modules.js';

export type Advice = Required<Pick<BlindSpot, 'message' | 'targets'>>;

interface Guess {
  folder: string;
  file: string;
}

const PYTEST = 'Set "pytestPaths": true in oracle.config.json';

const asSetting = (folder: string): string => JSON.stringify(folder.slice(0, -1) || '.');

/** Words the blind spots for imports that give no edge. It never decides an edge. */
export class Adviser {
  readonly #layout: Layout;
  readonly #modules: Modules;
  readonly #holders = new Map<string, string[]>();
  /** Where pytest starts to search, for each test. */
  readonly #testFolders = new Map<string, string | undefined>();
  #allNames: string | undefined;
  #pytestFolders: Set<string> | undefined;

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
      const targets = guesses.flatMap(({ folder }) => [
        ...this.#filesOf(folder, module, names),
        ...(names.includes('*') ? [`${folder}${module.replaceAll('.', '/')}/*`] : []),
      ]);
      return { message: this.#wayTo(meant, source, module, found), targets };
    }
    if (found === undefined && !isRelative) return undefined;
    const message = `"${module}" does not resolve: the fixture has no .py or .pyi file for it. If another folder holds it, add that to "packageRoots". If it is generated or compiled, add its name to "allowUnread".`;
    return { message, targets: [] };
  }

  /** A module, or a name in it, may be a file that is not read. */
  unread(module: string, located: Located, names: readonly string[] = []): Advice | undefined {
    if (this.#layout.unread.length === 0) return undefined;
    // A stub often stands beside such a file.
    const isSettled = located
      ? located.endsWith('.py') && !isPackageFile(located)
      : this.#modules.standard.has(topName(module));
    if (isSettled) return undefined;
    const stems = [module, ...names.map((name) => `${module}.${name}`)].map(
      (name) => `/${name.replaceAll('.', '/')}`,
    );
    const targets = this.#layout.unread.filter((file) =>
      stems.some((stem) => `/${file.replace(/\.\w+$/, '')}`.endsWith(stem)),
    );
    const message = `"${module}" leads to ${targets[0]}, which is not read. Add the edge to "manualEdges", and the name to "allowUnread".`;
    return targets.length > 0 ? { message, targets } : undefined;
  }

  /** A test's import that resolves, though pytest would take another file for it. */
  shadowed(source: string, module: string, located: string): Advice | undefined {
    const folder = remember(this.#testFolders, source, () =>
      isTestFile(source)
        ? foldersOutward(source).find((one) => this.#inPytestPath(one))
        : undefined,
    );
    if (folder === undefined || this.#layout.roots.includes(folder)) return undefined;
    const targets = this.#filesOf(folder, module, []);
    const message = `"${module}" is taken for ${located}, though pytest would find ${targets[0]}. ${PYTEST}.`;
    return targets.length > 0 && !targets.includes(located) ? { message, targets } : undefined;
  }

  #inPytestPath(folder: string): boolean {
    return (this.#pytestFolders ??= new Set(pytestFolders(this.#layout.names))).has(folder);
  }

  #wayTo({ folder, file }: Guess, source: string, module: string, found?: string | null): string {
    if (this.#layout.roots.includes(folder))
      return `"${module}" does not resolve, since ${found ?? 'another folder'} comes before ${file}. Change the order of "packageRoots".`;
    const script = folder === folderOf(source) ? `"${source}" to "entryPoints", or ` : '';
    const otherwise = `add ${script}${asSetting(folder)} to "packageRoots".`;
    return source.startsWith(folder) && this.#inPytestPath(folder)
      ? `"${module}" does not resolve, though pytest would find ${file}. ${PYTEST}, or add ${asSetting(folder)} to "packageRoots".`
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
    // An outermost package is often run from inside, and its own folders are then imported by name.
    const mayBeRoot = (folder: string): boolean =>
      source.startsWith(folder) &&
      !this.#modules.isPackage(foldersOutward(folder)[1] ?? '\0') &&
      !source.startsWith(`${folder}${top}/`) &&
      (!this.#modules.hasFile(`${folder}${top}.py`) || this.#modules.hasFile(`${folder}manage.py`));
    return (
      remember(this.#holders, top, () => this.#holdersOf(top))
        // A module inside some other package is not what a top-level name means.
        .filter((folder) => folder === own || !this.#modules.isPackage(folder) || mayBeRoot(folder))
        .flatMap((folder) => {
          const file = this.#filesOf(folder, module, names).find((one) => one !== source);
          return file ? [{ folder, file }] : [];
        })
    );
  }

  /** The folders that have a module or a subfolder of that name, shallowest first. */
  #holdersOf(name: string): string[] {
    const ends = [`/${name}/`, `/${name}.py`];
    // Most names are those of other distributions, and one search rules them out.
    this.#allNames ??= `/${this.#layout.names.join('\n/')}`;
    if (!ends.some((end) => this.#allNames!.includes(end))) return [];
    const folders = this.#layout.names.flatMap((file) => {
      if (!file.includes(name)) return [];
      const starts = ends.map((end) => `/${file}`.indexOf(end)).filter((start) => start >= 0);
      return starts.map((start) => file.slice(0, start));
    });
    return [...new Set(folders)].sort((left, right) => left.length - right.length);
  }
}
