import { folderOf, remember } from '../../../model/index.js';
import type { LocateAnswer, ModuleName } from '../helper/answers.js';
import type { Layout } from './layout.js';

/** A module's file, `null` for a namespace package, or `undefined` if the fixture lacks it. */
export type Located = string | null | undefined;

export const topName = (name: string): string => name.slice(0, (name + '.').indexOf('.'));

/** The entry folders that hold `folder`, deepest first. */
function entryFoldersOf({ entryFolders }: Layout, folder: string): string[] {
  return entryFolders
    .filter((entry) => folder.startsWith(entry))
    .sort((left, right) => right.length - left.length);
}

/** The roots' search, then one for each entry folder, of only the names that it can change. */
export function searchesFor(layout: Layout): { path: string[]; namesFrom: string[] }[] {
  return [
    { path: layout.roots, namesFrom: layout.roots },
    ...layout.entryFolders.map((entry) => {
      const first = entryFoldersOf(layout, entry);
      return { path: [...first, ...layout.roots], namesFrom: first };
    }),
  ];
}

/** The absolute form of a name, or `undefined` if its dots climb above the top package. */
export function absoluteName(
  { module, level }: ModuleName,
  packageParts: readonly string[],
): string | undefined {
  if (level === 0) return module;
  if (level > packageParts.length) return undefined;
  const base = packageParts.slice(0, packageParts.length - level + 1).join('.');
  return module ? `${base}.${module}` : base;
}

/** The fixture's modules as the files of one folder see them. */
export interface View {
  /** Empty for a top-level module, and for a file that no root holds. */
  packageParts: string[];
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
  readonly #tables: Table[];
  readonly #views = new Map<string, View>();

  constructor(layout: Layout, { tables, standard }: LocateAnswer) {
    this.standard = new Set(standard);
    this.#layout = layout;
    this.#names = new Set(layout.names);
    this.#tables = tables.map(toTable);
  }

  hasFile(file: string): boolean {
    return this.#names.has(file);
  }

  isPackage(folder: string): boolean {
    return this.hasFile(`${folder}__init__.py`);
  }

  viewFrom(file: string): View {
    const folder = folderOf(file);
    return remember(this.#views, folder, () => {
      const entries = entryFoldersOf(this.#layout, folder);
      const shared = this.#tables[0]!;
      const own = entries[0] === undefined ? undefined : this.#tableOf(entries[0]);
      const tableFor = (name: string): Table => (own?.files.has(topName(name)) ? own : shared);
      return {
        packageParts: this.#packageOf(folder, entries),
        locate: (name) => tableFor(name).files.get(name),
        submodules: (name) => tableFor(name).submodules.get(name),
      };
    });
  }

  #tableOf(entry: string): Table | undefined {
    return this.#tables[this.#layout.entryFolders.indexOf(entry) + 1];
  }

  #packageOf(folder: string, entries: readonly string[]): string[] {
    const roots = this.#layout.roots.filter((root) => folder.startsWith(root));
    // A package keeps its name when one of its files is also run as a script.
    const tops = entries.filter((entry) => roots.length === 0 || !this.isPackage(entry));
    const deepest = Math.max(...[...roots, ...tops].map((root) => root.length));
    return deepest < 0 ? [] : folder.slice(deepest).split('/').slice(0, -1);
  }
}
