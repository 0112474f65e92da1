import {
  digestFiles,
  digestPackageFiles,
  digestValue,
  expandInputs,
  OUTPUT_FOLDER,
  PACKAGE_NAME,
  PACKAGE_ROOT,
  packageVersion,
  type Skips,
} from '../../files/index.js';
import { c, cpp } from '../../languages/c/index.js';
import { csharp } from '../../languages/csharp/index.js';
import { go } from '../../languages/go/index.js';
import { java } from '../../languages/java/index.js';
import { manual } from '../../languages/manual/index.js';
import { python } from '../../languages/python/index.js';
import { ruby } from '../../languages/ruby/index.js';
import { rust } from '../../languages/rust/index.js';
import { typescript } from '../../languages/typescript/index.js';
import type { KnownLanguage } from '../index.js';
import { Registry } from './registry.js';

/** The languages that come with this package. A tie in a fixture goes to the earlier one. */
export const BUILT_IN = new Registry([
  python,
  typescript,
  go,
  java,
  c,
  cpp,
  csharp,
  rust,
  ruby,
  manual,
]);

/** The languages of the first release. To it, the sources of any other were no sources at all. */
export const FIRST_LANGUAGES: readonly KnownLanguage[] = [python, typescript];

/**
 * What those two skip is skipped in every fixture, since a project in any language may hold their
 * installed packages. Graphs and seals that users have stored depend on it, so the list is closed.
 */
const EVERYWHERE = FIRST_LANGUAGES.map(({ files }) => files.skipped ?? {});

const markers = EVERYWHERE.flatMap((one) => one.markers ?? []);
const caches = EVERYWHERE.flatMap((one) => one.caches ?? []);

export const ALWAYS_SKIPPED: Skips = {
  folders: [...caches, ...EVERYWHERE.flatMap((one) => one.folders ?? [])],
  markers,
};

/** What may appear in a pinned checkout without being an edit. A config can be in a dot folder. */
export const UNSEALED: Skips = { folders: caches, markers, entersHidden: true };

/** What is left out when all of a folder of code is hashed. */
export const SKIPPED_IN_CODE: Skips = {
  folders: [...ALWAYS_SKIPPED.folders, OUTPUT_FOLDER, '.nx', '.git'],
  markers,
  entersHidden: true,
};

type Capability = 'stateKinds' | 'runtime' | 'scenarios';

/** The language that a capability reads, whatever else a folder holds. */
export function languageWith<Name extends Capability>(
  ...names: Name[]
): KnownLanguage & Required<Pick<KnownLanguage, Name>> {
  const language = BUILT_IN.languages.find((one) => names.every((name) => one[name]));
  return language as KnownLanguage & Required<Pick<KnownLanguage, Name>>;
}

/** Globs, from this package's folder, of its code that is not in the bundle. */
export const BUILT_IN_CODE = BUILT_IN.languages.flatMap(({ codeFiles }) => codeFiles);

/** The version and the code of this package, which a cached result depends on. */
export function describePackage(): string {
  const files = expandInputs(BUILT_IN_CODE, PACKAGE_ROOT, ALWAYS_SKIPPED, PACKAGE_NAME);
  const code = digestValue([digestPackageFiles(['dist'], '.js'), digestFiles(PACKAGE_ROOT, files)]);
  return `${PACKAGE_NAME} ${packageVersion()} ${code}`;
}
