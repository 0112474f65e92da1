import { existsSync, realpathSync } from 'node:fs';
import { extname, join, posix, sep } from 'node:path';
import {
  decodeLeniently,
  findExactFile,
  isFile,
  isWithin,
  readBytes,
  storeOf,
} from '../../files/index.js';
import { hasExtension, selectedBy } from '../../language/index.js';
import { foldersAbove, remember } from '../../model/index.js';
import { readText } from './compiler.js';
import { endingsRead, isAsset, isComponent } from './extensions.js';
import type { TypeScriptSources } from './settings.js';

// The compiler treats all under a node_modules as a library, so a fixture there is shown elsewhere.
const HIDDEN = '/node-modules~';

const ENDING = /\.[\w-]+(?=['"`?#])/g;

interface Entries {
  files: string[];
  directories: string[];
}

/** A path as a config or an import in `folder` would write it. */
export function pathFrom(folder: string, path: string): string {
  const relative = posix.relative(posix.join('/', folder), posix.join('/', path));
  return relative.startsWith('../') ? relative : `./${relative}`;
}

/** A fixture as the compiler sees it: its listing and not the disk, the same on every system. */
export class Tree {
  /** The compiler's path of the fixture, with no last `/`. */
  readonly root: string;
  /** Sources and JSON files, linked and excluded ones too. */
  readonly names: ReadonlySet<string>;
  readonly hasComponents: boolean;
  /** Some path has `.vue` in it, as a component and its declaration file do. */
  readonly hasVue: boolean;
  /** The text of each config file that was read, by its place on the disk. */
  readonly configsRead = new Map<string, string>();
  /** Where a config outside the fixture was looked for, found or not. */
  readonly configsSought = new Set<string>();
  readonly #sources: TypeScriptSources;
  readonly #texts = new Map<string, string>();
  #others: ReadonlySet<string> | undefined;
  readonly #links: ReadonlySet<string>;
  readonly #folders = new Map<string, Entries>([['', { files: [], directories: [] }]]);

  constructor(sources: TypeScriptSources) {
    const { listing, sourceRoot } = sources;
    this.#sources = sources;
    this.#links = new Set(listing.links);
    this.root = sourceRoot.replaceAll(sep, '/').replace(/\/node_modules(?=\/|$)/g, HIDDEN);
    const endings = [...endingsRead(sources), '.json'];
    const counts = (file: string): boolean => hasExtension(file, endings);
    const listed = [...listing.files, ...listing.links];
    this.names = new Set(listed.filter(counts));
    this.hasComponents = listed.some(isComponent);
    this.hasVue = listed.some((file) => file.includes('.vue'));
    for (const file of this.names) {
      let parent = '';
      for (const folder of foldersAbove(file)) {
        remember(this.#folders, folder, () => {
          this.#folders.get(parent)!.directories.push(folder.slice(parent.length, -1));
          return { files: [], directories: [] };
        });
        parent = folder;
      }
      this.#folders.get(parent)!.files.push(file.slice(parent.length));
    }
  }

  absolute(file: string): string {
    return `${this.root}/${file}`;
  }

  /** The path from the fixture, or `undefined` for one outside it. */
  relative(path: string): string | undefined {
    if (path === this.root) return '';
    return path.startsWith(`${this.root}/`)
      ? path.slice(this.root.length + 1).normalize('NFC')
      : undefined;
  }

  has(path: string): boolean {
    return this.names.has(this.relative(path) ?? '');
  }

  entries(path: string): Entries | undefined {
    const folder = this.relative(path)?.replace(/([^/])$/, '$1/');
    return folder === undefined ? undefined : this.#folders.get(folder);
  }

  /** The text of a listed file that is not a link. */
  read(file: string): string | undefined {
    if (!this.names.has(file) || this.#links.has(file)) return undefined;
    return remember(this.#texts, file, () => readText(this.#sources, file));
  }

  /**
   * The files beyond `names` that an import can lead to. Only their names are hashed. An asset
   * counts if some string ends as its name does, so that a new README or log changes no hash.
   */
  get others(): ReadonlySet<string> {
    if (this.#others) return this.#others;
    const { listing, config } = this.#sources;
    const rest = [...listing.files, ...listing.links].filter(
      (file) => !this.names.has(file) && extname(file),
    );
    const isSelected = selectedBy(this.#sources);
    const mayName = (file: string): boolean =>
      file.endsWith('.json') ? /(package|config[^/]*)\.json$/.test(file) : isSelected(file);
    const texts = rest.some(isAsset)
      ? [...this.names].filter(mayName).map((one) => this.read(one))
      : [];
    const written = new Set(
      [...texts, JSON.stringify(config.aliases)].flatMap((text) => text?.match(ENDING) ?? []),
    );
    this.#others = new Set(rest.filter((file) => !isAsset(file) || written.has(extname(file))));
    return this.#others;
  }

  /** Reads a config, which may be outside the fixture or in a package, and records that it did. */
  readConfig(path: string): string | undefined {
    const place = this.findConfig(path);
    return place && remember(this.configsRead, place, () => decodeLeniently(readBytes(place)));
  }

  findConfig(path: string): string | undefined {
    const { sourceRoot, config } = this.#sources;
    const inside = this.relative(path);
    const outside = path.replaceAll(HIDDEN, '/node_modules');
    const place = inside === undefined ? outside : this.#placeOf(inside);
    if (inside === undefined) this.configsSought.add(outside);
    if (place === undefined || !isFile(place)) return undefined;
    if (!config.source) return place;
    // A fetched source may reach its own files and installed packages, and no other file.
    const top = inside === undefined ? storeOf(this.#sources, config.source).checkout : sourceRoot;
    const isAllowed = isWithin(top, place)
      ? isWithin(top, realpathSync(place))
      : place.includes('/node_modules/');
    return isAllowed ? place : undefined;
  }

  /** `findExactFile` reads each folder on the way, which is too slow for each of many configs. */
  #placeOf(file: string): string | undefined {
    const { sourceRoot, listing } = this.#sources;
    if (this.names.has(file)) return listing.locate(file);
    const hasOneSpelling = /^\p{ASCII}*$/u.test(file);
    if (hasOneSpelling && !existsSync(join(sourceRoot, file))) return undefined;
    return findExactFile(sourceRoot, file);
  }
}
