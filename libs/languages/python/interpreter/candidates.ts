import { join } from 'node:path';
import { displayPath, isFolder } from '../../../files/index.js';
import {
  findCommands,
  pathsOf,
  readVariable,
  runnableForms,
  type Environment,
  type Host,
} from '../../../process/index.js';
import type { Hints, ManagedProject } from './hints.js';
import { interpreterIn, isPath, resolveRequest } from './layouts.js';
import { parseVersion, type VersionRequest } from './requests.js';
import { managerFolders, programsFor, type Program } from './versions.js';

export const INTERPRETER_VARIABLE = 'PYTHON_FIXTURE_ORACLE_INTERPRETER';

export interface Search {
  /** From `--python`. */
  python?: string;
  hints: Hints;
  environment: Environment;
  cwd: string;
  host: Host;
  /** The folder of a project's environment, if its tool is installed and has made one. */
  askTool(project: ManagedProject): Promise<string | undefined>;
}

/** The one source that decides. If none of its programs will do, no other source is tried. */
export interface Candidates {
  reason: string;
  programs: Program[];
  version?: VersionRequest;
  /** What to do if none will do, where installing a Python would not help. */
  remedy?: string;
}

const toPrograms = (files: readonly (string | undefined)[]): Program[] =>
  files.flatMap((file): Program[] => (file === undefined ? [] : [[file]]));

function fromFolder(folder: string, what: string, search: Search): Candidates {
  return {
    reason: `${what} is ${displayPath(folder, search.cwd)}`,
    programs: toPrograms([interpreterIn(folder, search.environment, search.host)]),
  };
}

function fromRequest(given: string, who: string, { environment, host, cwd }: Search): Candidates {
  const request = resolveRequest(given, cwd, host);
  if (isPath(request)) {
    const file = runnableForms(request, environment, host)[0];
    const programs = toPrograms([file ?? interpreterIn(request, environment, host)]);
    return { reason: `${who} names ${displayPath(request, cwd)}`, programs };
  }
  const reason = `${who} names ${request}`;
  const [command] = findCommands(request, environment, host);
  const isCommand = /^([a-z]+|python3)$/.test(request) || (command && request.startsWith('python'));
  const version = isCommand ? undefined : parseVersion(request);
  if (version) return { reason, version, programs: programsFor(version, environment, host) };
  return { reason, programs: toPrograms([command]) };
}

function fromVersionFile(entry: string, search: Search): Candidates {
  const who = 'the nearest .python-version';
  const { environment, host } = search;
  if (pathsOf(host).isAbsolute(entry)) return fromRequest(entry, who, search);
  const reason = `${who} names ${entry}`;
  // pyenv takes the name of any folder among its versions, such as `3.12.1/envs/shop`.
  const named = toPrograms(
    managerFolders(environment, host).map((folder) =>
      interpreterIn(join(folder, entry), environment, host),
    ),
  );
  const version = parseVersion(entry.split('/')[0]!);
  if (version) {
    // No installed package is read, so an environment that is absent can give way to its Python.
    const others = programsFor(version, environment, host);
    const isName = !/^[\d.]+$/.test(entry) && named.length > 0;
    return isName ? { reason, programs: named } : { reason, version, programs: others };
  }
  // uv also takes a command.
  const commands = /python|pypy/i.test(entry) ? findCommands(entry, environment, host) : [];
  const programs = [...named, ...toPrograms(commands.slice(0, 1))];
  return { reason, programs, remedy: 'Create that environment, write a version in the file' };
}

/** Conda activates `base` in every shell, so that says nothing about this project. */
const isCondaBase = (folder: string, name: string | undefined): boolean =>
  name === 'base' || isFolder(join(folder, 'condabin'));

function fromPath({ environment, host }: Search): Candidates {
  const onPath = (name: string): string[] => findCommands(name, environment, host).slice(0, 1);
  return {
    reason: 'nothing names an interpreter, so it is python3, python or py -3 on the PATH',
    programs: [
      ...toPrograms([...onPath('python3'), ...onPath('python')]),
      ...onPath('py').map((file): Program => [file, '-3']),
    ],
  };
}

export async function findCandidates(search: Search): Promise<Candidates> {
  const { python, hints, environment, host } = search;
  const read = (name: string): string | undefined => readVariable(environment, name, host);
  if (python !== undefined) return fromRequest(python, '--python', search);
  if (hints.configured) return fromRequest(hints.configured, '"interpreter" in the config', search);
  const variable = read(INTERPRETER_VARIABLE);
  if (variable) return fromRequest(variable, INTERPRETER_VARIABLE, search);
  if (hints.virtualEnvironment) {
    return fromFolder(hints.virtualEnvironment, 'the nearest virtual environment', search);
  }
  const managed = hints.project && (await search.askTool(hints.project));
  if (managed) return fromFolder(managed, `the ${hints.project?.tool} environment`, search);
  for (const name of ['VIRTUAL_ENV', 'CONDA_PREFIX']) {
    const folder = read(name);
    const givesWay =
      folder &&
      hints.pinned &&
      name === 'CONDA_PREFIX' &&
      isCondaBase(folder, read('CONDA_DEFAULT_ENV'));
    const active =
      folder && !givesWay && fromFolder(folder, `the active environment (${name})`, search);
    // A conda environment need not hold Python at all.
    if (active && (name === 'VIRTUAL_ENV' || active.programs.length > 0)) return active;
  }
  return hints.pinned ? fromVersionFile(hints.pinned, search) : fromPath(search);
}
