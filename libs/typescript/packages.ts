import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { compileGlobs, displayPath, parseJsonText } from '../fixture/index.js';
import { folderOf, InputError, messageOf, normalizePath } from '../graph/index.js';
import type { Sources } from '../runner/index.js';
import type { Tree } from './tree.js';

/** A `package.json` of the fixture that has a name. */
export interface OwnPackage {
  /** From the fixture, with a last `/`. */
  folder: string;
  /** Whether a package manager would link it into `node_modules`. */
  isLinked: boolean;
}

const globs = z.array(z.string());
const ranges = z.record(z.string(), z.string()).optional().catch(undefined);
const manifestSchema = z.object({
  name: z.string().optional().catch(undefined),
  workspaces: z
    .union([globs, z.object({ packages: globs }).transform((one) => one.packages)])
    .catch([]),
  dependencies: ranges,
  devDependencies: ranges,
  peerDependencies: ranges,
  optionalDependencies: ranges,
});
type Manifest = z.output<typeof manifestSchema>;

export const isPnpmWorkspace = (file: string): boolean => /(^|\/)pnpm-workspace\.yaml$/.test(file);

function readManifest(tree: Tree, file: string): Manifest | undefined {
  try {
    return parseJsonText({ schema: manifestSchema, whenEmpty: {} }, tree.read(file) ?? '', file);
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

function memberMatcher(folder: string, members: readonly string[]): (manifest: string) => boolean {
  const toGlob = (member: string): string =>
    (member.startsWith('!') ? '!' : '') + normalizePath(`${member.replace(/^!/, '')}/package.json`);
  const matches = compileGlobs(members.map(toGlob));
  return (manifest) => manifest.startsWith(folder) && matches(manifest.slice(folder.length));
}

/** The fixture's packages by the names that they can be imported under. */
export function findPackages(sources: Sources, tree: Tree): Map<string, OwnPackage> {
  const manifests = [...tree.names]
    .filter((file) => /(^|\/)package\.json$/.test(file))
    .flatMap((file) => {
      const manifest = readManifest(tree, file);
      return manifest ? [{ ...manifest, file, folder: folderOf(file) }] : [];
    });
  const workspaces = [
    ...manifests.map((one) => memberMatcher(one.folder, one.workspaces)),
    ...sources.listing.files
      .filter(isPnpmWorkspace)
      .map((file) => memberMatcher(folderOf(file), readPnpmGlobs(sources, tree, file))),
  ];
  const needs = manifests.flatMap((one) =>
    Object.entries({
      ...one.peerDependencies,
      ...one.optionalDependencies,
      ...one.devDependencies,
      ...one.dependencies,
    }).map(([name, range]) => ({ name, range, from: one.folder })),
  );
  const linkedByName = new Set(
    needs.filter(({ range }) => range.startsWith('workspace:')).map(({ name }) => name),
  );

  const packages = new Map<string, OwnPackage>();
  const offer = (name: string, candidate: OwnPackage): void => {
    if (!packages.get(name)?.isLinked) packages.set(name, candidate);
  };
  for (const { name, file, folder } of manifests) {
    if (name) offer(name, { folder, isLinked: workspaces.some((matches) => matches(file)) });
  }
  for (const { name, range, from } of needs) {
    const path = /^(?:file|link|portal):(.+)/.exec(range)?.[1];
    const file = path && normalizePath(`${from}${path}/package.json`);
    if (file && tree.names.has(file)) offer(name, { folder: folderOf(file), isLinked: true });
  }
  for (const [name, one] of packages) one.isLinked ||= linkedByName.has(name);
  return packages;
}
