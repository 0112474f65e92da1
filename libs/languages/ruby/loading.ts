// Which file each `require` and its kin loads, by Ruby's rules for `$LOAD_PATH`.
import { posix } from 'node:path';
import { refuseIdleSetting } from '../../language/index.js';
import { closure, folderAt, folderOf, groupBy, remember } from '../../model/index.js';
import type { Library, Load, PathEdit, RubyFacts } from './facts.js';
import { hasRubyFile, type RubySources } from './settings.js';

/** The parts of the standard library that are written in C. Systems differ in which they have. */
const NATIVE =
  /^(complex|continuation|digest\/\w+|enc\/.*|enumerator|etc|fcntl|fiber|io\/.*|pathname|pty|rational|rbconfig.*|set|stringio|strscan|thread|zlib)$/;

const foldersIn = (edits: readonly PathEdit[]): string[] =>
  edits.flatMap(({ folders }) => folders.flatMap((one) => folderAt('', one) ?? []));

/** The folder of each gem, with the folders that it puts on the load path. */
function readGems({ listing }: RubySources, said: readonly RubyFacts[]): Map<string, string[]> {
  const gems = new Map([['', ['lib/']]]);
  for (const file of listing.files.filter((one) => posix.basename(one) === 'Gemfile'))
    gems.set(folderOf(file), [`${folderOf(file)}lib/`]);
  for (const { file, requirePaths = ['lib'] } of said.filter((one) =>
    one.file.endsWith('.gemspec'),
  ))
    gems.set(
      folderOf(file),
      requirePaths.flatMap((path) => folderAt(folderOf(file), path) ?? []),
    );
  return gems;
}

function readSetting(sources: RubySources): string[] | undefined {
  return sources.config.loadPaths?.map((path) => {
    if (!hasRubyFile(sources, path))
      refuseIdleSetting(sources, 'loadPaths', () => `there is no Ruby file in "${path}".`);
    return folderAt('', path)!;
  });
}

export class Loading {
  /** The file that each load leads to, if that is in the fixture. */
  readonly targets = new Map<Load, string>();
  readonly #files: ReadonlySet<string>;
  readonly #said: ReadonlyMap<string, RubyFacts>;
  readonly #features: ReadonlySet<string>;
  readonly #gems: Map<string, string[]>;
  readonly #configured: string[] | undefined;
  readonly #paths = new Map<string, string[]>();
  #loaded = new Map<string, Set<string>>();
  #loaders = new Map<string, { from: string }[]>();

  constructor(sources: RubySources, said: readonly RubyFacts[], library: Library) {
    this.#said = new Map(said.map((facts) => [facts.file, facts]));
    this.#files = new Set(sources.listing.files);
    this.#features = new Set(library.features);
    this.#gems = readGems(sources, said);
    this.#configured = readSetting(sources);
    // A file that is found may add to the load path, and so lead to more.
    const hasEdits = said.some(({ pathEdits }) => pathEdits?.length);
    while (this.#resolveAll() && hasEdits);
  }

  isStandard(path: string): boolean {
    const feature = path.replace(/\.(rb|so)$/, '');
    return this.#features.has(feature) || NATIVE.test(feature);
  }

  /** The nearest gem comes first. Rake and RSpec add the folder of the tests. */
  pathFor(file: string): string[] {
    return remember(this.#paths, folderOf(file), () => {
      const isAbove = (gem: string): number => (file.startsWith(gem) ? gem.length : -1);
      const gems = [...this.#gems.keys()].sort((left, right) => isAbove(right) - isAbove(left));
      const tests = ['test/', 'spec/'].map((name) => gems[0] + name);
      // A gem among the tests is their data, and no other file can load it.
      const shared = gems.filter((gem) => file.startsWith(gem) || !/(^|\/)(test|spec)\//.test(gem));
      return [
        ...(this.#configured ?? shared.flatMap((gem) => this.#gems.get(gem)!)),
        ...tests.filter((folder) => file.startsWith(folder)),
      ];
    });
  }

  find(
    path: string,
    folders: readonly string[],
    verb: Load['verb'] = 'require',
  ): string | undefined {
    const name = verb === 'load' || path.endsWith('.rb') ? path : `${path}.rb`;
    const places = /^\.\.?\//.test(path) ? [''] : verb === 'load' ? [...folders, ''] : folders;
    return places.map((one) => posix.normalize(one + name)).find((one) => this.#files.has(one));
  }

  /** The file, and all that it loads, step by step. */
  loadedBy(file: string): ReadonlySet<string> {
    return remember(this.#loaded, file, () => closure([file], (one) => this.#targetsOf(one)));
  }

  /** The files that some program loads together with this one. */
  loadedWith(file: string): ReadonlySet<string> {
    return remember(this.#loaded, `\0${file}`, () => {
      const above = closure([file], (one) => this.#loaders.get(one)?.map(({ from }) => from) ?? []);
      return closure(above, (one) => this.#targetsOf(one));
    });
  }

  #targetsOf(file: string): string[] {
    return this.#said.get(file)?.loads?.flatMap((load) => this.targets.get(load) ?? []) ?? [];
  }

  /** Tells whether it found a file that the last round did not. */
  #resolveAll(): boolean {
    const before = this.targets.size;
    const editors = [...this.#said.values()].filter(({ pathEdits }) => pathEdits?.length);
    const editsIn = (files: ReadonlySet<string>, except: string): string[] =>
      foldersIn(
        editors.flatMap((one) =>
          one.file !== except && files.has(one.file) ? one.pathEdits! : [],
        ),
      );
    const found = [...this.#said.values()].flatMap(({ file, loads = [], pathEdits = [] }) =>
      loads.flatMap((load) => {
        const { path, verb, line } = load;
        if (path === null || this.targets.has(load)) return [];
        const own = pathEdits.filter((one) => one.line <= line || load.container !== null);
        const first = foldersIn(own.filter(({ isFirst }) => isFirst).reverse());
        const last = foldersIn(own.filter(({ isFirst }) => !isFirst));
        let target = this.find(path, [...first, ...this.pathFor(file)], verb);
        // The standard library comes before what is appended, and may come before another file's folders.
        if (target === undefined && editors.length > 0 && !this.isStandard(path)) {
          target = this.find(path, [...last, ...editsIn(this.loadedBy(file), file)], verb);
          const others = editsIn(this.loadedWith(file), file).map((one) =>
            this.find(path, [one], verb),
          );
          const distinct = [...new Set(others.filter(Boolean))];
          if (distinct.length === 1) target ??= distinct[0];
        }
        return target === undefined ? [] : [[load, target] as const];
      }),
    );
    for (const [load, target] of found) this.targets.set(load, target);
    const links = [...this.#said.keys()].flatMap((from) =>
      this.#targetsOf(from).map((to) => ({ from, to })),
    );
    this.#loaders = groupBy(links, ({ to }) => to);
    this.#loaded = new Map();
    return this.targets.size > before;
  }
}
