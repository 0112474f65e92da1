import { folderOf, remember } from '../../../model/index.js';
import type { LocateAnswer, ModuleName, ScannedImport } from '../helper/answers.js';
import { isNotebook, type Layout } from './layout.js';

/** A module's file, `null` for a namespace package, or `undefined` if the fixture lacks it. */
export type Located = string | null | undefined;

export function topName(name: string): string {
  const dot = name.indexOf('.');
  return dot === -1 ? name : name.slice(0, dot);
}

/** The entry folders that hold `folder`, deepest first. */
function entryFoldersOf({ entryFolders }: Layout, folder: string): string[] {
  return entryFolders
    .filter((entry) => folder.startsWith(entry))
    .sort((left, right) => right.length - left.length);
}

/** The folders that a file searches before the roots. Jupyter starts in a notebook's own. */
function firstFolders(layout: Layout, file: string): string[] {
  const entries = entryFoldersOf(layout, folderOf(file));
  return isNotebook(file) ? [...new Set([folderOf(file), ...entries])] : entries;
}

/** Each list of first folders that some file has, by its first one. */
function ownSearches(layout: Layout): Map<string, string[]> {
  const lists = [...layout.entryFolders, ...layout.nodes.filter(isNotebook)].map((one) =>
    firstFolders(layout, one),
  );
  return new Map(lists.map((first) => [first[0]!, first]));
}

/** The roots' search, then one for each list of first folders, of only the names that it can change. */
export function searchesFor(layout: Layout): { path: string[]; namesFrom: string[] }[] {
  return [
    { path: layout.roots, namesFrom: layout.roots },
    ...[...ownSearches(layout).values()].map((first) => ({
      path: [...first, ...layout.roots],
      namesFrom: first,
    })),
  ];
}

/** The absolute form of a name, or `undefined` if its dots climb above the top package. */
function absoluteName(
  { module, level }: ModuleName,
  packageParts: readonly string[],
): string | undefined {
  if (level === 0) return module;
  if (level > packageParts.length) return undefined;
  const base = packageParts.slice(0, packageParts.length - level + 1).join('.');
  return module ? `${base}.${module}` : base;
}

/** The absolute form of an imported name. A call may give its own package to start from. */
export function importedName(imported: ScannedImport, view: View): string | undefined {
  return imported.package === undefined
    ? view.absolute(imported)
    : absoluteName(imported, imported.package.split('.').filter(Boolean));
}

/** The fixture's modules as the files of one folder see them. */
export interface View {
  /** Empty for a top-level module, and for a file that no root holds. */
  packageParts: string[];
  /** The absolute form of a name that is written in one of the files. */
  absolute(name: ModuleName): string | undefined;
  locate(name: string): Located;
  /** The last part of the name of each module in a package. */
  submodules(name: string): ReadonlySet<string> | undefined;
}

interface Table {
  files: Map<string, string | null>;
  submodules: Map<string, Set<string>>;
}

function toTable(rows: LocateAnswer['tables'][number]): Table {
  const submodules = new Map<string, Set<string>>();
  for (const [name] of rows) {
    const dot = name.lastIndexOf('.');
    if (dot > 0) remember(submodules, name.slice(0, dot), () => new Set()).add(name.slice(dot + 1));
  }
  return { files: new Map(rows), submodules };
}

/** The helper's answer to `searchesFor`. */
export class Modules {
  readonly standard: ReadonlySet<string>;
  readonly #layout: Layout;
  readonly #names: ReadonlySet<string>;
  readonly #shared: Table;
  readonly #tables: Map<string, Table>;
  readonly #views = new Map<string, View>();

  constructor(layout: Layout, { tables, standard }: LocateAnswer) {
    this.standard = new Set(standard);
    this.#layout = layout;
    this.#names = new Set(layout.names);
    const [shared = [], ...others] = tables;
    this.#shared = toTable(shared);
    const firsts = [...ownSearches(layout).keys()];
    this.#tables = new Map(others.map((rows, index) => [firsts[index]!, toTable(rows)]));
  }

  hasFile(file: string): boolean {
    return this.#names.has(file);
  }

  isPackage(folder: string): boolean {
    return this.hasFile(`${folder}__init__.py`);
  }

  viewFrom(file: string): View {
    const folder = folderOf(file);
    return remember(this.#views, isNotebook(file) ? file : folder, () => {
      const entries = firstFolders(this.#layout, file);
      const own = entries[0] === undefined ? undefined : this.#tables.get(entries[0]);
      const tableFor = (name: string): Table =>
        own?.files.has(topName(name)) ? own : this.#shared;
      const locate = (name: string): Located => tableFor(name).files.get(name);
      const packages = isNotebook(file) ? [] : this.#packagesOf(folder, entries);
      const absolute = (name: ModuleName): string | undefined => {
        if (name.level === 0) return name.module;
        const forms = packages.flatMap((parts) => absoluteName(name, parts) ?? []);
        return forms.find((form) => locate(topName(form)) !== undefined) ?? forms[0];
      };
      return {
        packageParts: packages[0] ?? [],
        absolute,
        locate,
        submodules: (name) => tableFor(name).submodules.get(name),
      };
    });
  }

  /**
   * A folder's package, named from the deepest root. Then from the next one, for as long as the
   * last may be a package too: it has an `__init__.py`, or only pytest makes a root of it.
   */
  #packagesOf(folder: string, entries: readonly string[]): string[][] {
    const roots = this.#layout.roots.filter((root) => folder.startsWith(root));
    // A package keeps its name when one of its files is also run as a script.
    const tops = entries.filter((entry) => roots.length === 0 || !this.isPackage(entry));
    const starts = [...new Set([...roots, ...tops])].sort(
      (left, right) => right.length - left.length,
    );
    const isLast = (start: string): boolean =>
      !this.isPackage(start) &&
      (roots.includes(start) || !this.#layout.testFolders.includes(start));
    return starts
      .slice(0, starts.findIndex(isLast) + 1 || undefined)
      .map((start) => folder.slice(start.length).split('/').slice(0, -1));
  }
}
