// The crates of a fixture, as Cargo would find them.
import { posix } from 'node:path';
import { refuseIdleSetting } from '../../language/index.js';
import { closure, folderAt, folderOf } from '../../model/index.js';
import { Features } from './features.js';
import { readPackages, type Dependency, type Package } from './manifests.js';
import type { RustSources } from './settings.js';

export interface Crate {
  root: string;
  /** What other crates call it. Only a library has one. */
  name?: string;
  edition: string;
  /** Its options for `#[cfg]`, without those of the target. */
  cfg: string[];
  isMacro?: boolean;
  dependencies: { name: string; crate: Crate; isForTests: boolean }[];
}

const FOLDERS = {
  bin: 'src/bin/',
  example: 'examples/',
  test: 'tests/',
  bench: 'benches/',
} as const;

const toIdentifier = (name: string): string => name.replaceAll('-', '_');

function optionsOf({ config: { cfg = [] } }: RustSources, features: readonly string[]): string[] {
  const all = ['test', ...cfg, ...features.map((name) => `feature="${name}"`)];
  return [...new Set(all)].filter((one) => !one.startsWith('!') && !cfg.includes(`!${one}`));
}

/** The roots of a package's programs, examples, tests and benchmarks, with their editions. */
function programsOf(
  { folder, manifest, edition }: Package,
  files: readonly string[],
): Map<string, string> {
  const programs = new Map<string, string>();
  for (const [kind, inner] of Object.entries(FOLDERS) as [keyof typeof FOLDERS, string][]) {
    const start = folder + inner;
    const found = files.filter(
      (file) =>
        (file.startsWith(start) && /^[^/]+(\.rs|\/main\.rs)$/.test(file.slice(start.length))) ||
        (kind === 'bin' && file === `${folder}src/main.rs`),
    );
    const isAutomatic = manifest.package![`auto${kind}${kind === 'bench' ? 'es' : 's'}`] !== false;
    for (const root of isAutomatic ? found : []) programs.set(root, edition);
    for (const { name, path, edition: own = edition } of manifest[kind] ?? []) {
      const usual = [`${start}${name}.rs`, `${start}${name}/main.rs`, `${folder}src/main.rs`];
      const root = path
        ? folderAt(folder, path)?.slice(0, -1)
        : usual.find((one) => found.includes(one));
      if (root && files.includes(root)) programs.set(root, own);
    }
  }
  return programs;
}

function cargoCrates(
  sources: RustSources,
  packages: readonly Package[],
  files: readonly string[],
): Crate[] {
  const features = new Features(sources, packages);
  const crateAt = (owner: Package, path: string, edition = owner.edition): Crate | undefined => {
    const root = folderAt(owner.folder, path)?.slice(0, -1);
    const cfg = optionsOf(sources, features.of(owner));
    return root && files.includes(root) ? { root, edition, cfg, dependencies: [] } : undefined;
  };
  const libraries = new Map<string | undefined, Crate>();
  for (const owner of packages) {
    const {
      path = 'src/lib.rs',
      name = owner.name,
      edition,
      'proc-macro': isMacro,
    } = owner.manifest.lib ?? {};
    const crate = crateAt(owner, path, edition);
    if (crate) libraries.set(owner.folder, { ...crate, name: toIdentifier(name), isMacro });
  }
  const link = (crate: Crate | undefined, owner: Package, kind: Dependency['kind']): void => {
    for (const one of owner.dependencies.filter(
      (each) => each.kind === kind && features.uses(owner, each),
    )) {
      const other = libraries.get(one.folder);
      // The tests of a library may use a crate that uses the library. Here the two are one crate.
      if (
        !crate ||
        !other ||
        closure([other], (each) => each.dependencies.map((next) => next.crate)).has(crate)
      )
        continue;
      const name = one.isRenamed ? toIdentifier(one.key) : other.name!;
      if (crate.dependencies.every((known) => known.name !== name))
        crate.dependencies.push({ name, crate: other, isForTests: kind === 'dev-dependencies' });
    }
  };
  const kinds = ['dependencies', 'dev-dependencies'] as const;
  for (const kind of kinds)
    for (const owner of packages) link(libraries.get(owner.folder), owner, kind);
  const others = packages.flatMap((owner) => {
    const library = libraries.get(owner.folder);
    const programs = [...programsOf(owner, files)].map(([root, edition]) => {
      const crate = crateAt(owner, posix.relative(owner.folder, root), edition)!;
      if (library)
        crate.dependencies.push({ name: library.name!, crate: library, isForTests: false });
      for (const kind of kinds) link(crate, owner, kind);
      return crate;
    });
    const { build = true } = owner.manifest.package!;
    const script =
      build === false ? undefined : crateAt(owner, build === true ? 'build.rs' : build);
    link(script, owner, 'build-dependencies');
    return [...programs, ...(script ? [script] : [])];
  });
  return [...libraries.values(), ...others];
}

/** With no Cargo.toml above it, a lib.rs or a main.rs is a root, unless another is above it. */
function looseRoots(packages: readonly Package[], files: readonly string[]): string[] {
  const found = files.filter(
    (file) =>
      /(^|\/)(lib|main)\.rs$/.test(file) && !packages.some(({ folder }) => file.startsWith(folder)),
  );
  const isBelow = (file: string, other: string): boolean =>
    folderOf(file) !== folderOf(other) &&
    file.startsWith(folderOf(other)) &&
    !/(^|\/)(bin|examples|tests|benches)\//.test(file);
  return found.filter((file) => !found.some((other) => isBelow(file, other)));
}

export function readCrates(sources: RustSources): Crate[] {
  const files = sources.listing.files.filter((file) => file.endsWith('.rs'));
  const packages = readPackages(sources);
  const crates = cargoCrates(sources, packages, files);
  const { crateRoots = [], features = [] } = sources.config;
  for (const root of crateRoots.filter((one) => !files.includes(one)))
    refuseIdleSetting(sources, 'crateRoots', () => `there is no Rust file "${root}".`);
  const loose = [...new Set([...crateRoots, ...looseRoots(packages, files)])]
    .filter((root) => files.includes(root) && crates.every((one) => one.root !== root))
    .map((root) => ({
      root,
      edition: '2021',
      cfg: optionsOf(sources, features),
      dependencies: [],
    }));
  return [...crates, ...loose];
}
