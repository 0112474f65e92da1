import { dirname, join } from 'node:path';
import {
  displayPath,
  foldersUpward,
  isFile,
  isFolder,
  readTextFile,
} from '../../../files/index.js';
import { InputError } from '../../../model/index.js';
import { THIS_HOST } from '../../../process/index.js';
import type { PythonSources } from '../settings.js';
import { interpreterIn, isPath, resolveRequest } from './layouts.js';
import { hasOperator, parseVersion } from './requests.js';

export interface ManagedProject {
  tool: 'poetry' | 'pipenv';
  folder: string;
}

/** What a fixture's files say about its interpreter. The environment has the rest to say. */
export interface Hints {
  configured?: string;
  virtualEnvironment?: string;
  project?: ManagedProject;
  /** The first entry of the nearest `.python-version`. A path in it is made absolute. */
  pinned?: string;
}

export const VERSION_FILE = '.python-version';

function isVirtualEnvironment(folder: string): boolean {
  if (!isFolder(folder)) return false;
  return isFile(join(folder, 'pyvenv.cfg')) || interpreterIn(folder, {}, THIS_HOST) !== undefined;
}

function projectIn(folder: string): ManagedProject[] {
  const usesPoetry =
    isFile(join(folder, 'poetry.lock')) ||
    /^\s*\[+tool\.poetry[\].]/m.test(readTextFile(join(folder, 'pyproject.toml')) ?? '');
  if (usesPoetry) return [{ tool: 'poetry', folder }];
  return isFile(join(folder, 'Pipfile')) ? [{ tool: 'pipenv', folder }] : [];
}

/** The places of a `.python-version`, from the fixture up to the nearest one that exists. */
export function versionFiles({ root, workspaceRoot }: PythonSources): string[] {
  const places = foldersUpward(root, workspaceRoot).map((folder) => join(folder, VERSION_FILE));
  const nearest = places.findIndex(isFile);
  return nearest === -1 ? places : places.slice(0, nearest + 1);
}

function readPinned(sources: PythonSources): string | undefined {
  const path = versionFiles(sources).at(-1)!;
  const line = /\S.*/.exec((readTextFile(path) ?? '').replace(/#.*/g, ''))?.[0].trim();
  if (line === undefined) return undefined;
  if (hasOperator(line)) {
    if (parseVersion(line)) return line;
    throw new InputError(
      `${displayPath(path)}: "${line}" is not a range of versions. Write one such as >=3.12,<3.13.`,
    );
  }
  const entry = /^\S+/.exec(line)![0];
  if (entry === 'system') return undefined;
  const isOfPyenv = !isPath(entry) || /^[^./\\][^/\\]*\/envs\/[^/\\]+$/.test(entry);
  return isOfPyenv ? entry : resolveRequest(line, dirname(path), THIS_HOST);
}

export function readHints(sources: PythonSources): Hints {
  const { config, root, workspaceRoot, inherited } = sources;
  if (config.interpreter !== undefined) {
    const base = inherited.has('interpreter') ? workspaceRoot : root;
    return { configured: resolveRequest(config.interpreter, base, THIS_HOST) };
  }
  const folders = foldersUpward(root, workspaceRoot);
  const virtualEnvironment = folders
    .flatMap((folder) => [join(folder, '.venv'), join(folder, 'venv')])
    .find(isVirtualEnvironment);
  if (virtualEnvironment) return { virtualEnvironment };
  return { project: folders.flatMap(projectIn)[0], pinned: readPinned(sources) };
}

/** The helper runs isolated, so Python reads none of these. */
export const isIgnoredVariable = (name: string): boolean => /^PYTHON/i.test(name);

export function configuredVariables({ config }: PythonSources): Record<string, string> {
  const entries = Object.entries(config.env ?? {});
  return Object.fromEntries(entries.filter(([name]) => !isIgnoredVariable(name)));
}
