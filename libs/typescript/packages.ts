import satisfies from 'semver/functions/satisfies.js';
import validVersion from 'semver/functions/valid.js';
import validRange from 'semver/ranges/valid.js';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { compileGlobs, displayPath, parseJsonText } from '../fixture/index.js';
import { folderOf, foldersAbove, InputError, messageOf, normalizePath } from '../graph/index.js';
import type { Sources } from '../runner/index.js';
import type { Tree } from './tree.js';

const globs = z.array(z.string());
const ranges = z.record(z.string(), z.string()).optional().catch(undefined);
const manifestSchema = z.object({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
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

const outward = (file: string): string[] => ['', ...foldersAbove(file)].reverse();

function rangeOf(manifest: Manifest | undefined, name: string): string | undefined {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifest ?? {};
  return [dependencies, devDependencies, optionalDependencies, peerDependencies].find(
    (one) => one && Object.hasOwn(one, name),
  )?.[name];
}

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

  constructor(sources: Sources, tree: Tree) {
    for (const file of [...tree.names].filter((one) => /(^|\/)package\.json$/.test(one))) {
      const manifest = readManifest(tree, file);
      if (manifest) this.#manifests.set(manifest.folder, manifest);
    }
    for (const { folder, workspaces } of this.#manifests.values())
      this.#addMembers(folder, workspaces);
    for (const file of sources.listing.files.filter(isPnpmWorkspace))
      this.#addMembers(folderOf(file), readPnpmGlobs(sources, tree, file));
  }

  /** The folder of a file's package. All files there see the same links. */
  scopeOf(file: string): string {
    return outward(file).find((one) => this.#manifests.has(one) || this.#members.has(one)) ?? '';
  }

  /** The folder of a package of this name, linked or not. */
  namesake(name: string): string | undefined {
    return [...this.#manifests.values()].find((one) => one.name === name)?.folder;
  }

  /** The nearest range decides, and then the nearest workspace. */
  linkOf(name: string, scope: string): Link | undefined {
    const from = outward(scope).find((one) => rangeOf(this.#manifests.get(one), name));
    const range = from === undefined ? '*' : rangeOf(this.#manifests.get(from), name)!;
    const path = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?(?:\/|$)))(.+)/.exec(range)?.[1];
    if (path) {
      const folder = folderOf(normalizePath(`${from}${path}/package.json`));
      return this.#manifests.has(folder) ? { folder } : { range };
    }
    if (range.startsWith('workspace:')) {
      const own = /^workspace:(.+)@/.exec(range)?.[1] ?? name;
      const folder = this.#member(own, scope)?.folder ?? this.namesake(own);
      return folder === undefined ? { range } : { folder };
    }
    const member = this.#member(name, scope);
    if (member && accepts(range, member)) return { folder: member.folder };
    return from === undefined ? undefined : { range };
  }

  /** Where a path that follows `node_modules/` leads, from the fixture, if through a link. */
  follow(path: string, scope: string): string | undefined {
    const name = packageName(path);
    const link = this.linkOf(name, scope);
    return link && 'folder' in link ? link.folder + path.slice(name.length + 1) : undefined;
  }

  #member(name: string, scope: string): Manifest | undefined {
    return outward(scope)
      .flatMap((folder) => this.#members.get(folder) ?? [])
      .find((one) => one.name === name);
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
