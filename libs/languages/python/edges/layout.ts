import { hasExtension, refuseIdleSetting, selectFiles } from '../../../language/index.js';
import {
  compileGlobs,
  didYouMean,
  folderOf,
  foldersAbove,
  foldersOutward,
} from '../../../model/index.js';
import type { PythonSettings, PythonSources } from '../settings.js';

export const EXTENSIONS = ['.py', '.pyi'];

export const NOTEBOOKS = ['.ipynb'];

export const UNREAD = ['.pyx', '.pyw'];

export const isTestFile = (file: string): boolean =>
  /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$/.test(file);

export const isNotebook = (file: string): boolean => hasExtension(file, NOTEBOOKS);

export const isPackageFile = (file: string): boolean => /(^|\/)__init__\.pyi?$/.test(file);

/** A fixture's files as Python sees them. Folders end in `/`, and the top one is `''`. */
export interface Layout {
  /** Every source name, also of files that are excluded or linked. */
  names: string[];
  nodes: string[];
  roots: string[];
  entryFolders: string[];
  /** Those of them that only pytest puts on the path. */
  testFolders: string[];
  /** The modules that are not read, such as Cython's. */
  unread: string[];
}

type ListSetting = 'packageRoots' | 'entryPackages' | 'entryPoints';

/** The entries of a setting that match something. */
function matchingEntries(
  sources: PythonSources,
  key: ListSetting,
  matches: (entry: string) => boolean,
  explain: (entry: string) => string,
): string[] {
  const entries = sources.config[key] ?? [];
  const idle = entries.find((entry) => !matches(entry));
  if (idle !== undefined) refuseIdleSetting(sources, key, () => explain(idle));
  return entries.filter(matches);
}

function findRoots(sources: PythonSources, names: readonly string[]): string[] {
  const folders = new Set(names.flatMap(foldersAbove));
  if (!sources.config.packageRoots) return folders.has('src/') ? ['src/', ''] : [''];
  const known = (): string[] => ['.', ...[...folders].map((folder) => folder.slice(0, -1))];
  const roots = matchingEntries(
    sources,
    'packageRoots',
    (root) => root === '.' || folders.has(`${root}/`),
    (root) => `"${root}" is not a folder with Python files in it.${didYouMean(root, known())}`,
  );
  return [...new Set(roots)].map((root) => (root === '.' ? '' : `${root}/`));
}

function findEntryFolders(sources: PythonSources, names: readonly string[]): string[] {
  const scriptsOf = (glob: string): string[] =>
    // A script that is named in full need not end in .py.
    sources.listing.files.includes(glob) ? [glob] : names.filter(compileGlobs([glob]));
  const globs = matchingEntries(
    sources,
    'entryPoints',
    (glob) => scriptsOf(glob).length > 0,
    (glob) => `"${glob}" matches no file.${didYouMean(glob, names)}`,
  );
  const scripts = globs.flatMap(scriptsOf).filter(compileGlobs(globs));
  return [...new Set(scripts.map(folderOf))];
}

/**
 * What pytest puts on the search path, in its default import mode: for each test module and each
 * `conftest.py`, the nearest folder that is no package.
 */
export function pytestFolders(names: readonly string[]): string[] {
  const files = new Set(names);
  const bases = names
    .filter(isTestFile)
    .map((file) => foldersOutward(file).find((folder) => !files.has(`${folder}__init__.py`)));
  return [...new Set(bases)].filter((folder) => folder !== undefined);
}

function packageFilter(
  sources: PythonSources,
  names: readonly string[],
  roots: readonly string[],
): (file: string) => boolean {
  if (!sources.config.entryPackages?.length) return () => true;
  const holds = (name: string, file: string): boolean =>
    roots.some((root) => {
      const stem = root + name.replaceAll('.', '/');
      return file.startsWith(`${stem}/`) || EXTENSIONS.some((one) => file === stem + one);
    });
  const topNames = (): string[] =>
    roots.flatMap((root) =>
      names
        .filter((file) => file.startsWith(root))
        .map((file) => file.slice(root.length).split(/[/.]/)[0]!),
    );
  const packages = matchingEntries(
    sources,
    'entryPackages',
    (name) => names.some((file) => holds(name, file)),
    (name) =>
      `no root has a package or module "${name}".${didYouMean(name, [...new Set(topNames())])}`,
  );
  return (file) => packages.some((name) => holds(name, file));
}

export function readLayout(sources: PythonSources): Layout {
  const isSource = (file: string): boolean => hasExtension(file, EXTENSIONS);
  const files = sources.listing.files.filter(isSource);
  const names = [...files, ...sources.listing.links.filter(isSource)];
  const roots = findRoots(sources, names);
  const { embeddedSources, pytestPaths } = sources.config;
  const nodes = selectFiles(sources, embeddedSources ? [...EXTENSIONS, ...NOTEBOOKS] : EXTENSIONS);
  const scripts = findEntryFolders(sources, names);
  const testFolders = pytestPaths
    ? pytestFolders(names).filter((one) => !scripts.includes(one))
    : [];
  return {
    names,
    nodes: nodes.filter(packageFilter(sources, names, roots)),
    roots,
    entryFolders: [...scripts, ...testFolders],
    testFolders,
    unread: selectFiles(sources, UNREAD),
  };
}

const toSetting = (root: string): string => root.slice(0, -1) || '.';

/** The search path, as `packageRoots` would give it. */
export const searchPath = (sources: PythonSources): string[] =>
  readLayout(sources).roots.map(toSetting);

export function fitConfig(sources: PythonSources): PythonSettings {
  const { packageRoots, entryPoints, includeAncestors, pytestPaths } = sources.config;
  const { roots, names } = readLayout(sources);
  const matching = entryPoints?.filter(
    (glob) => sources.listing.files.includes(glob) || names.some(compileGlobs([glob])),
  );
  return {
    packageRoots: packageRoots && (roots.length > 0 ? roots.map(toSetting) : undefined),
    entryPoints: matching?.length ? matching : undefined,
    pytestPaths,
    includeAncestors,
  };
}
