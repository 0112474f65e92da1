// The folders of a fixture that hold Go files, each with its module.
import { readSource, selectedBy } from '../../language/index.js';
import { folderOf, foldersOutward, groupBy, normalizePath } from '../../model/index.js';
import { directivesOf } from './manifests.js';
import { readModules, type Module } from './modules.js';
import type { GoSources } from './settings.js';

export interface Folder {
  name: string;
  files: string[];
  module: number;
  /** `./...` does not match it, so its files are nodes only if one imports them. */
  isPassedOver: boolean;
  isVendored: boolean;
}

export interface Layout {
  modules: Module[];
  folders: Folder[];
}

/** The go command takes no notice of a file whose name starts with a dot or an underscore. */
const isSource = (file: string): boolean => /(^|\/)[^._/][^/]*\.go$/.test(file);

/** The index of the module that a folder is in. */
export function moduleFinder(modules: readonly Module[]): (folder: string) => number {
  const indexes = new Map(modules.map(({ folder }, index) => [folder, index]));
  return (folder) => foldersOutward(folder).flatMap((one) => indexes.get(one) ?? [])[0]!;
}

function isIgnored({ manifest }: Module, inner: string): boolean {
  return (manifest ? directivesOf(manifest, 'ignore') : []).some(({ words: [path = ''] }) => {
    const part = `/${normalizePath(path)}/`;
    return /^\.[/\\]/.test(path) ? `/${inner}`.startsWith(part) : `/${inner}`.includes(part);
  });
}

export function readLayout(sources: GoSources): Layout {
  const modules = readModules(sources);
  const moduleOf = moduleFinder(modules);
  // To name a folder in "include" or in a go.work is to ask for it, as naming it to go is.
  const named = [
    ...(sources.config.include ?? []).map((glob) => `${glob}/`.replace(/[^/]*[*?!{[].*/, '')),
    ...modules.flatMap(({ folder, workspace }) => (workspace ? folder : [])),
  ];
  const vendors = new Set(modules.map(({ vendor }) => vendor));
  const grouped = groupBy(sources.listing.files.filter(isSource), folderOf);
  const folders = [...grouped].map(([name, files]): Folder => {
    const module = moduleOf(name);
    const owner = modules[module]!;
    const outward = foldersOutward(name);
    const start = outward.find((one) => named.some((path) => path.startsWith(one))) ?? '';
    const isVendored = owner.manifest
      ? outward.slice(1).some((one) => one !== '' && vendors.has(one))
      : /(^|\/)vendor\/./.test(name);
    const isPassedOver =
      /(^|\/)((testdata|_[^/]*)\/|vendor\/.)/.test(name.slice(start.length)) ||
      (start !== name && isIgnored(owner, name.slice(owner.folder.length)));
    return { name, files, module, isPassedOver, isVendored };
  });
  return { modules, folders };
}

/** The other files that a `//go:embed` could take. Only their names count. */
export function embeddableFiles(sources: GoSources): string[] {
  const { files } = sources.listing;
  const isSelected = selectedBy(sources);
  const scratch = Buffer.allocUnsafe(1 << 18);
  const embeds = (file: string): boolean =>
    isSource(file) && isSelected(file) && readSource(sources, file, scratch).includes('//go:embed');
  const others = files.filter((file) => !isSource(file) && isSelected(file));
  const holders = new Set(others.flatMap(foldersOutward));
  const folders = new Set(
    files.filter((file) => holders.has(folderOf(file)) && embeds(file)).map(folderOf),
  );
  return others.filter((file) => foldersOutward(file).some((one) => folders.has(one)));
}
