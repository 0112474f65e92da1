import { join } from 'node:path';
import { displayPath } from '../../../files/index.js';
import {
  findCommands,
  readVariable,
  runnableForms,
  type Environment,
  type Host,
} from '../../../process/index.js';
import type { Hints, ManagedProject } from './hints.js';
import { interpreterIn, isPath, resolveRequest } from './layouts.js';
import {
  managerFolders,
  parseVersion,
  programsFor,
  type Program,
  type VersionRequest,
} from './versions.js';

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
  const version = parseVersion(request);
  if (version) return { reason, version, programs: programsFor(version, environment, host) };
  return { reason, programs: toPrograms([findCommands(request, environment, host)[0]]) };
}

function fromVersionFile(entry: string, search: Search): Candidates {
  const who = 'the nearest .python-version';
  if (parseVersion(entry)) return fromRequest(entry, who, search);
  // pyenv also takes the name of one of its environments.
  const { environment, host } = search;
  const folders = isPath(entry) ? [] : managerFolders(environment, host);
  const files = folders.map((folder) => interpreterIn(join(folder, entry), environment, host));
  return { reason: `${who} names ${entry}`, programs: toPrograms(files) };
}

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
    const active = folder && fromFolder(folder, `the active environment (${name})`, search);
    // A conda environment need not hold Python at all.
    if (active && (name === 'VIRTUAL_ENV' || active.programs.length > 0)) return active;
  }
  return hints.pinned ? fromVersionFile(hints.pinned, search) : fromPath(search);
}
