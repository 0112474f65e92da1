// Suggests entries for `aliases`.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { hasExtension } from '../../../language/index.js';
import { groupBy, remember } from '../../../model/index.js';
import { nearestTo } from '../aliases.js';
import { EXTENSIONS, isDeclarationFile } from '../extensions.js';
import type { Packages } from '../packages.js';
import type { Namesakes } from './namesakes.js';

export interface Use {
  file: string;
  name: string;
  /** A config of its file is missing, so any name may be an alias. */
  isOpen: boolean;
}

export interface Suggestion {
  /** The text of the entry, if some file fits. */
  entry?: string;
  /** Every file that fits. */
  files: string[];
}

/** Whether an alias with no path after it may mean a file. Nuxt's `#components` means none. */
const standsAlone = (alias: string, file: string): boolean =>
  alias.startsWith('/') || (!/^#|\//.test(alias) && hasExtension(file, EXTENSIONS));

export const entryText = (name: string, places: string | string[]): string =>
  `"aliases": ${JSON.stringify({ [name]: places }).replace('":', '": ')}`;

/** No package can have such a name. */
export const isAliasByShape = (name: string): boolean => /^(@@?\/|@[^/]*$|[~$#/])/.test(name);

/** A URL, or a module that SvelteKit provides. Neither is a file. */
export const isProvided = (name: string): boolean =>
  /^([a-z][\w+-]*:|\/\/|\$(app|env|service-worker)(\/|$))/.test(name);

/** A file that a name could mean, if `alias` stood for `place`. */
interface Fit {
  alias: string;
  place: string;
  file: string;
}

/** The ways to cut a name into an alias and a path below it. `own` is the alias as a folder's name. */
function cutsOf(name: string): { alias: string; tail: string; own: string }[] {
  const parts = name.split('/');
  // A path from the server's root, such as `/src/a.js`, has an empty first part.
  const lengths = /^@[^/]/.test(name) ? [1, 2] : [name.startsWith('/') ? 2 : 1];
  return lengths
    .filter((length) => length <= parts.length)
    .map((length) => ({
      alias: parts.slice(0, length).join('/'),
      tail: parts.slice(length).join('/'),
      own: parts[length - 1]!.replace(/^[@$#~]+/, ''),
    }));
}

/** A name that a package could have needs more evidence: a folder that is called as its start is. */
function fitsOf({ file, name, isOpen }: Use, namesakes: Namesakes, packages: Packages): Fit[] {
  const isAlias = isAliasByShape(name);
  const isNear = (one: Pick<Fit, 'file'>): boolean =>
    packages.scopeOf(one.file) === packages.scopeOf(file);
  const fits = cutsOf(name).flatMap(({ alias, tail, own }): Fit[] => {
    const named =
      own && (tail || isAlias || isOpen) ? namesakes.endingIn(posix.join(own, tail)) : [];
    const exact = named
      .map((one) => ({ alias, place: posix.join(one.folder, own), file: one.file }))
      .filter((one) => tail || (isNear(one) && standsAlone(alias, one.file)));
    if (exact.length > 0 || !isAlias || !tail) return exact;
    return namesakes
      .endingIn(tail)
      .filter((one) => isNear(one) && !isDeclarationFile(one.file))
      .map((one) => ({ alias, place: one.folder, file: one.file }));
  });
  return isBuiltin(name) ? [] : fits.filter((one) => one.file !== file);
}

/** What each name could stand for. The place that fits the most names of a package wins. */
export function suggestAliases(
  uses: readonly Use[],
  namesakes: Namesakes,
  packages: Packages,
): Map<Use, Suggestion> {
  const each = uses.map((use) => ({ use, fits: fitsOf(use, namesakes, packages) }));
  const voters = new Map<string, Set<string>>();
  const votersOf = ({ file }: Use, { alias, place }: Fit): Set<string> =>
    remember(voters, [packages.scopeOf(file), alias, place].join('\0'), () => new Set());
  for (const { use, fits } of each) for (const fit of fits) votersOf(use, fit).add(use.name);

  const best = each.map(({ use, fits }) => {
    const most = Math.max(...fits.map((fit) => votersOf(use, fit).size));
    const leading = fits.filter((fit) => votersOf(use, fit).size === most);
    const places = nearestTo(
      use.file,
      leading.map(({ place }) => place),
    );
    const [shortest] = places.sort((left, right) => left.length - right.length);
    return leading.find(({ place }) => place === shortest);
  });
  // One alias can have another place in each package, and the entry must hold them all.
  const byAlias = groupBy(
    best.filter((fit) => fit !== undefined),
    ({ alias }) => alias,
  );
  const entries = new Map(
    [...byAlias].map(([alias, fits]) => {
      const places = [...new Set(fits.map(({ place }) => place))].sort();
      return [alias, entryText(alias, places.length > 1 ? places : places[0]!)];
    }),
  );
  return new Map(
    each.map(({ use, fits }, index) => [
      use,
      {
        entry: entries.get(best[index]?.alias ?? ''),
        files: [...new Set(fits.map(({ file }) => file))],
      },
    ]),
  );
}

/** The source that one of the `built` paths in a package's folder would be made from. */
export function sourceOfBuilt(
  folder: string,
  built: readonly string[],
  namesakes: Namesakes,
): string | undefined {
  const names = built.map((path) =>
    path.slice(folder.length).replace(/^((dist|build|lib|out|esm?|cjs|types)\/)+/, ''),
  );
  return names
    .flatMap((name) =>
      ['src/', 'src/lib/', 'source/', 'lib/', ''].flatMap((start) =>
        namesakes.at(folder + start + name),
      ),
    )
    .find((file) => !isDeclarationFile(file));
}
