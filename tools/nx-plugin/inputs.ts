import { join, posix } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import {
  isFolder,
  PACKAGE_NAME,
  relativePath,
  type FixtureLocation,
} from '../../libs/files/index.js';
import { hasExtension } from '../../libs/language/index.js';
import { BUILT_IN_CODE } from '../../libs/language/registry/index.js';
import type { OracleInputs } from '../../libs/oracle/index.js';
import type { Installation } from './installation.js';

export type Input = NonNullable<TargetConfiguration['inputs']>[number];

// The files beside the sources that `oracle` does not read.
const UNREAD_FILES = [
  'expected.json',
  'expected.references.txt',
  'inferred.json',
  ...['baseline', 'finding', 'rules', 'scenarios'].map((name) => `oracle.${name}.json`),
];

/** As `escapeGlob` of `@nx/devkit`, which a workspace need not have installed. */
export const escapeGlob = (path: string): string => path.replace(/[\\*?[\]{}()!]/g, '\\$&');

export const unescapeGlob = (glob: string): string => glob.replace(/\\(.)/g, '$1');

/** To some matchers, braces around one choice are plain text. */
const anyOf = (globs: readonly string[]): string =>
  globs.length > 1 ? `{${globs.join(',')}}` : globs.join('');

/** A glob under a folder that is given from the workspace root. */
export const globUnder = (folder: string, glob = ''): string =>
  posix.join('{workspaceRoot}', escapeGlob(folder), glob);

/** Read from the disk, so that a file counts also when git ignores it. */
export const fromDisk = (fileset: string): Input => ({ fileset, includeIgnored: true });

export function fileInput({ workspaceRoot }: FixtureLocation, path: string): Input {
  return fromDisk(globUnder(relativePath(workspaceRoot, path)));
}

function treeInputs(
  { root, workspaceRoot }: FixtureLocation,
  inputs: OracleInputs,
  names: string,
  unread: readonly string[],
): Input[] {
  if (inputs.endings.length === 0) return [];
  const folder = relativePath(workspaceRoot, root);
  return [
    // Nx's walk stops at a nested project, unless a pattern starts there.
    ...['', ...inputs.innerFolders].map((inner) =>
      fromDisk(globUnder(posix.join(folder, inner), `**/${names}`)),
    ),
    fromDisk(`!${globUnder(folder, `**/${anyOf(['.*', ...inputs.skips.folders])}/**/${names}`)}`),
    ...inputs.environments.map((environment) =>
      fromDisk(`!${globUnder(posix.join(folder, environment), `**/${names}`)}`),
    ),
    ...unread.map((name) => fromDisk(`!${globUnder(folder, name)}`)),
  ];
}

/** Every file that a tool can see. */
export function visibleInputs(location: FixtureLocation, inputs: OracleInputs): Input[] {
  return treeInputs(location, inputs, '*', ['expected.json', 'expected.references.txt']);
}

/** A user's `inputs` as Nx's. */
export function declaredGlobs(globs: readonly string[], workspaceRoot: string): string[] {
  return globs
    .filter((glob) => !glob.startsWith('!'))
    .map((glob) =>
      isFolder(join(workspaceRoot, glob)) ? globUnder(glob, '**/*') : `{workspaceRoot}/${glob}`,
    );
}

/** `read` are those of the oracle's own files that this target does read. */
export function sourceInputs(
  location: FixtureLocation,
  inputs: OracleInputs,
  read: readonly string[] = [],
): Input[] {
  const { root, workspaceRoot } = location;
  const unread = UNREAD_FILES.filter(
    (name) => hasExtension(name, inputs.endings) && !read.includes(name),
  );
  // A new marker takes its folder out of the fixture.
  const names = anyOf([...inputs.endings.map((ending) => `*${ending}`), ...inputs.skips.markers]);
  return [
    ...treeInputs(location, inputs, names, unread),
    ...inputs.files.map((file) => fileInput(location, file)),
    ...inputs.code.map((path) =>
      globUnder(relativePath(workspaceRoot, path), isFolder(path) ? '**/*' : ''),
    ),
    // These are for `nx affected`. One that git ignores shows in the fingerprint's answer alone.
    ...inputs.choiceFiles.map((file) => {
      const own = relativePath(root, file);
      return own.startsWith('../')
        ? globUnder(relativePath(workspaceRoot, file))
        : `{projectRoot}/${own}`;
    }),
  ];
}

/** The fingerprint hashes this package's code wherever it is. These let `nx affected` see it change. */
export function packageInputs(
  { isLocal, locked, path }: Installation,
  others: readonly string[],
): Input[] {
  const helpers = isLocal ? BUILT_IN_CODE.map((glob) => globUnder(path, glob)) : [];
  const externalDependencies = [...(isLocal ? [] : [PACKAGE_NAME]), ...others].filter((name) =>
    locked.has(name),
  );
  return [...helpers, { externalDependencies }];
}
