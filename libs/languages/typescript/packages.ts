import satisfies from 'semver/functions/satisfies.js';
import validVersion from 'semver/functions/valid.js';
import validRange from 'semver/ranges/valid.js';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { displayPath, parseJsonText } from '../../files/index.js';
import type { Sources } from '../../language/index.js';
import {
  compileGlobs,
  folderOf,
  foldersOutward,
  groupBy,
  InputError,
  messageOf,
  normalizePath,
  remember,
} from '../../model/index.js';
import type { Tree } from './tree.js';

const globs = z.array(z.string());
const text = z.string().optional().catch(undefined);
const ranges = z.record(z.string(), z.string()).optional().catch(undefined);
const manifestSchema = z.object({
  name: text,
  version: text,
  workspaces: z
    .union([globs, z.object({ packages: globs }).transform((one) => one.packages)])
    .catch([]),
  dependencies: ranges,
  devDependencies: ranges,
  peerDependencies: ranges,
  optionalDependencies: ranges,
});
/** `folder` is from the fixture, with a last `/`. */
type Manifest = z.output<typeof manifestSchema> & { folder: string };

/** The folder of the package that a name is linked to, or the range that names another one. */
export type Link = { folder: string } | { range: string };

export const isPnpmWorkspace = (file: string): boolean => /(^|\/)pnpm-workspace\.yaml$/.test(file);

function readManifest(tree: Tree, file: string): Manifest | undefined {
  try {
    const format = { schema: manifestSchema, whenEmpty: {} };
    return { ...parseJsonText(format, tree.read(file) ?? '', file), folder: folderOf(file) };
  } catch (error) {
    // The compiler passes over such a file too. Repositories keep them as test data.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function readPnpmGlobs({ listing }: Sources, tree: Tree, file: string): string[] {
  try {
    const value: unknown = parseYaml(tree.readConfig(tree.absolute(file)) ?? '');
    return z.object({ packages: globs }).safeParse(value).data?.packages ?? [];
  } catch (cause) {
    throw new InputError(`${displayPath(listing.locate(file))}: ${messageOf(cause)}`, { cause });
  }
}

export const packageName = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)![0];

function rangesOf(manifest: Manifest | undefined): z.output<typeof ranges>[] {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifest ?? {};
  return [dependencies, devDependencies, optionalDependencies, peerDependencies];
}

const rangeOf = (manifest: Manifest | undefined, name: string): string | undefined =>
  rangesOf(manifest).find((one) => one && Object.hasOwn(one, name))?.[name];

/** A tag or a version that cannot be compared is given the benefit of the doubt. */
function accepts(range: string, { version }: Manifest): boolean {
  if (/[:/]/.test(range)) return false;
  if (!validRange(range) || !validVersion(version)) return true;
  return satisfies(version!, range, { includePrerelease: true });
}

/** The fixture's own packages, as a package manager would link them into `node_modules`. */
export class Packages {
  readonly #manifests = new Map<string, Manifest>();
  /** The members of each workspace, by the workspace's folder. */
  readonly #members = new Map<string, Manifest[]>();
  readonly #byName: ReadonlyMap<string | undefined, Manifest[]>;
  readonly #membersByName = new Map<string, Map<string | undefined, Manifest[]>>();
  readonly #hoisted = new Map<string, Map<string, Manifest>>();
  readonly #links = new Map<string, Link | undefined>();

  constructor(sources: Sources, tree: Tree) {
    for (const file of [...tree.names].filter((one) => /(^|\/)package\.json$/.test(one))) {
      const manifest = readManifest(tree, file);
      if (manifest) this.#manifests.set(manifest.folder, manifest);
    }
    this.#byName = groupBy(this.#manifests.values(), ({ name }) => name);
    for (const { folder, workspaces } of this.#manifests.values())
      this.#addMembers(folder, workspaces);
    for (const file of sources.listing.files.filter(isPnpmWorkspace))
      this.#addMembers(folderOf(file), readPnpmGlobs(sources, tree, file));
  }

  /** The folder of a file's package. All files there see the same links. */
  scopeOf(file: string): string {
    return (
      foldersOutward(file).find((one) => this.#manifests.has(one) || this.#members.has(one)) ?? ''
    );
  }

  /** Whether a manifest at or above a file lists the name among its dependencies. */
  isDeclared(name: string, file: string): boolean {
    return foldersOutward(file).some(
      (one) => rangeOf(this.#manifests.get(one), name) !== undefined,
    );
  }

  nameOf(folder: string): string | undefined {
    return this.#manifests.get(folder)?.name;
  }

  /** The folder of a package of this name, linked or not. */
  namesake(name: string): string | undefined {
    return this.#byName.get(name)?.[0]?.folder;
  }

  /** A range that names a folder decides. Any other takes what is linked further out, if it fits. */
  linkOf(name: string, scope: string): Link | undefined {
    return remember(this.#links, `${name}\0${scope}`, () => this.#findLink(name, scope));
  }

  #findLink(name: string, scope: string): Link | undefined {
    const needing = foldersOutward(scope)
      .map((folder) => this.#manifests.get(folder))
      .find((one) => rangeOf(one, name) !== undefined);
    const range = rangeOf(needing, name) ?? '*';
    const named = this.#named(name, needing);
    if (named) return { folder: named.folder };
    for (const folder of foldersOutward(scope)) {
      const member = this.#memberOf(folder, name);
      // At a workspace's top its member wins, whatever the range there says.
      if (member && needing?.folder === folder) return { folder: member.folder };
      const hoisted = member ?? this.#hoistedIn(folder).get(name);
      if (hoisted)
        return accepts(range.replace(`npm:${name}@`, ''), hoisted)
          ? { folder: hoisted.folder }
          : { range };
    }
    return needing && { range };
  }

  /** Where a path that follows `node_modules/` leads, from the fixture, if through a link. */
  follow(path: string, scope: string): string | undefined {
    const name = packageName(path);
    const link = this.linkOf(name, scope);
    return link && 'folder' in link ? link.folder + path.slice(name.length + 1) : undefined;
  }

  /** The package that a manifest's range for a name points at, by a path or by `workspace:`. */
  #named(name: string, manifest: Manifest | undefined): Manifest | undefined {
    const range = rangeOf(manifest, name);
    if (!manifest || !range) return undefined;
    const path = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?(?:\/|$)))(.+)/.exec(range)?.[1];
    if (path)
      return this.#manifests.get(folderOf(normalizePath(`${manifest.folder}${path}/package.json`)));
    if (!range.startsWith('workspace:')) return undefined;
    const own = /^workspace:(.+)@/.exec(range)?.[1] ?? name;
    const members = foldersOutward(manifest.folder).map((folder) => this.#memberOf(folder, own));
    return members.find(Boolean) ?? this.#byName.get(own)?.[0];
  }

  #memberOf(folder: string, name: string): Manifest | undefined {
    return remember(this.#membersByName, folder, () =>
      groupBy(this.#members.get(folder) ?? [], (one) => one.name),
    ).get(name)?.[0];
  }

  /** The packages that a folder's manifest or its members point at, by name. The first wins. */
  #hoistedIn(folder: string): Map<string, Manifest> {
    return remember(this.#hoisted, folder, () => {
      const hoisted = new Map<string, Manifest>();
      for (const one of [this.#manifests.get(folder), ...(this.#members.get(folder) ?? [])]) {
        for (const name of rangesOf(one).flatMap((own) => Object.keys(own ?? {}))) {
          const named = hoisted.get(name) ?? this.#named(name, one);
          if (named) hoisted.set(name, named);
        }
      }
      return hoisted;
    });
  }

  #addMembers(folder: string, patterns: readonly string[]): void {
    if (patterns.length === 0) return;
    const toGlob = (one: string): string =>
      (one.startsWith('!') ? '!' : '') + normalizePath(`${one.replace(/^!/, '')}/package.json`);
    const matches = compileGlobs(patterns.map(toGlob));
    const members = [...this.#manifests.values()].filter(
      (one) =>
        one.folder.startsWith(folder) && matches(`${one.folder.slice(folder.length)}package.json`),
    );
    this.#members.set(folder, [...(this.#members.get(folder) ?? []), ...members]);
  }
}
