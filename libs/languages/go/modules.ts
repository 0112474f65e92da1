// The modules of a fixture, and where each looks for its imports.
import { refuseIdleSetting } from '../../language/index.js';
import { folderAt, foldersOutward } from '../../model/index.js';
import {
  directivesOf,
  readManifest,
  replacementsIn,
  valueOf,
  type Manifest,
  type Replacement,
} from './manifests.js';
import type { GoSources } from './settings.js';

/** The import path of a folder. It leads only to folders of the module at that index. */
export interface Root {
  path: string;
  folder: string;
  module: number;
  /** A vendored copy is used in its place, if there is one. */
  isReplacement?: boolean;
}

export interface Module {
  folder: string;
  path: string;
  /** There is none for the module that stands for the folders which are under no go.mod. */
  manifest?: Manifest;
  /** The go.work that uses it. */
  workspace?: Manifest;
  roots: Root[];
  /** The paths of the modules that it gets from outside the fixture. */
  required: string[];
  vendor: string;
}

const isNamed = (file: string, name: string): boolean => file === name || file.endsWith(`/${name}`);

const usedBy = (workspace: Manifest): (string | undefined)[] =>
  directivesOf(workspace, 'use').map(({ words }) => folderAt(workspace.folder, words[0]!));

/** The packages of the standard library's own module have no prefix. */
const pathOf = (manifest: Manifest): string =>
  (valueOf(manifest, 'module') ?? '').replace(/^std$/, '');

/** With no go.mod and no `modulePath`, the fixture is what a GOPATH or its `src` was. */
function impliedModule({ config: { modulePath } }: GoSources, index: number): Module {
  const folders = modulePath === undefined ? ['', 'src/'] : [''];
  const path = modulePath ?? '';
  const roots = folders.map((folder) => ({ path, folder, module: index }));
  return { folder: '', path, roots, required: [], vendor: '' };
}

/** A go.work beats a go.mod, and in one file, a replacement of the very version beats one of all. */
function replacementFor(
  path: string,
  versions: readonly string[],
  manifests: readonly Manifest[],
): Replacement | undefined {
  return manifests.flatMap((manifest) => {
    const own = replacementsIn(manifest).filter((one) => one.path === path);
    const exact = own.filter(({ version }) => version !== undefined && versions.includes(version));
    return [...exact, ...own.filter(({ version }) => version === undefined)];
  })[0];
}

function describe(manifest: Manifest, all: Manifest[], workspaces: Map<string, Manifest>): Module {
  const { file, folder } = manifest;
  const nearest = foldersOutward(file).flatMap((one) => workspaces.get(one) ?? [])[0];
  const workspace = nearest && usedBy(nearest).includes(folder) ? nearest : undefined;
  const members = workspace
    ? all.filter((one) => usedBy(workspace).includes(one.folder))
    : [manifest];
  const deciding = [...(workspace ? [workspace] : []), ...members];
  const requirements = members.flatMap((one) => directivesOf(one, 'require'));
  const roots = members.map((one): Root => {
    return { path: pathOf(one), folder: one.folder, module: all.indexOf(one) };
  });
  const required: string[] = [];
  const others = new Set([
    ...requirements.map(({ words }) => words[0]!),
    ...deciding.flatMap(replacementsIn).map(({ path }) => path),
  ]);
  for (const path of others) {
    if (members.some((one) => pathOf(one) === path)) continue;
    const versions = requirements.flatMap(({ words }) => (words[0] === path ? words[1]! : []));
    const local = replacementFor(path, versions, deciding)?.folder;
    const module = all.findIndex((one) => one.folder === local);
    if (module < 0) required.push(path);
    else roots.push({ path, folder: local!, module, isReplacement: true });
  }
  const vendor = `${(workspace ?? manifest).folder}vendor/`;
  return { folder, path: pathOf(manifest), manifest, workspace, roots, required, vendor };
}

/** The implied module comes last, if the top has no go.mod. */
export function readModules(sources: GoSources): Module[] {
  const read = (name: string): Manifest[] =>
    sources.listing.files
      .filter((file) => isNamed(file, name))
      .map((file) => readManifest(sources, file));
  const manifests = read('go.mod');
  const workspaces = new Map(read('go.work').map((one) => [one.folder, one]));
  const modules = manifests.map((one) => describe(one, manifests, workspaces));
  if (!modules.some(({ folder }) => folder === ''))
    return [...modules, impliedModule(sources, modules.length)];
  if (sources.config.modulePath !== undefined)
    refuseIdleSetting(sources, 'modulePath', () => 'go.mod gives the path already. Take it out.');
  return modules;
}
