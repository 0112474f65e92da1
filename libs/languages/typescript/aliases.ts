// The setting `aliases`: names that a bundler maps, and built files that stand for their sources.
import { refuseIdleSetting } from '../../language/index.js';
import { foldersAbove, foldersOutward, normalizePath } from '../../model/index.js';
import type { TypeScriptSources } from './settings.js';
import { isRelative, pathNamed } from './specifiers.js';

/** `@/*` and `@/` are other spellings of `@`. */
const withoutStar = (name: string): string => name.replace(/(^|\/)\*$|\/$/, '');

/** Those of `places` that share the most folders with a file. */
export function nearestTo(file: string, places: readonly string[]): string[] {
  const under = (folder: string): string[] => places.filter((one) => `${one}/`.startsWith(folder));
  return (
    foldersOutward(file)
      .map(under)
      .find(({ length }) => length > 0) ?? []
  );
}

export class Aliases {
  /** The longest name first. */
  readonly #entries: { name: string; places: string[] }[];

  constructor(sources: TypeScriptSources) {
    this.#entries = Object.entries(sources.config.aliases ?? {})
      .map(([name, places]) => ({
        name: withoutStar(isRelative(name) ? `./${normalizePath(name)}` : name),
        places: [places].flat().map((place) => withoutStar(place) || '.'),
      }))
      .sort((left, right) => right.name.length - left.name.length);
    const [idle] = this.#idlePlaces(sources);
    if (idle !== undefined)
      refuseIdleSetting(sources, 'aliases', () => `there is no file or folder "${idle}".`);
  }

  /** The paths from the fixture that a specifier in `file` may stand for, in order. */
  expand(specifier: string, file: string): string[] {
    if (this.#entries.length === 0) return [];
    const written = isRelative(specifier) ? `./${pathNamed(specifier, file)}` : specifier;
    const entry = this.#entries.find(({ name }) => `${written}/`.startsWith(`${name}/`));
    const rest = written.slice(entry?.name.length);
    return nearestTo(file, entry?.places ?? []).map((place) => normalizePath(place + rest));
  }

  /** The entries that still name something, as the setting has them. */
  fitting(sources: TypeScriptSources): Record<string, string | string[]> | undefined {
    const idle = this.#idlePlaces(sources);
    const entries = this.#entries
      .map(({ name, places }) => [name, places.filter((one) => !idle.includes(one))] as const)
      .filter(([, places]) => places.length > 0)
      .map(([name, places]) => [name, places.length > 1 ? places : places[0]!] as const);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  /** The places that name no file and no folder. */
  #idlePlaces({ listing }: TypeScriptSources): string[] {
    const places = this.#entries.flatMap((entry) => entry.places);
    if (places.length === 0) return [];
    const known = new Set(
      [...listing.files, ...listing.links].flatMap((file) => [
        file,
        file.replace(/\.\w+$/, ''),
        ...foldersAbove(file),
      ]),
    );
    return places.filter((one) => one !== '.' && !known.has(one) && !known.has(`${one}/`));
  }
}
