import { displayPath } from '../../../files/index.js';
import { AbsentError } from '../../../model/index.js';
import {
  ChildError,
  findCommands,
  runChild,
  THIS_HOST,
  type Command,
  type Environment,
} from '../../../process/index.js';
import type { PythonSources } from '../settings.js';
import { findCandidates, INTERPRETER_VARIABLE } from './candidates.js';
import { configuredVariables, type Hints, type ManagedProject } from './hints.js';
import { OLDEST_VERSION, type Identified, type Identity } from './identity.js';
import { satisfies } from './requests.js';

export interface Interpreter {
  command: Command;
  identity: Identity;
  reason: string;
}

const TOOL_ARGUMENTS = { poetry: ['env', 'info', '--path'], pipenv: ['--venv'] };

async function askTool(
  { tool, folder }: ManagedProject,
  environment: Environment,
  timeoutSeconds: number,
): Promise<string | undefined> {
  const [file] = findCommands(tool, environment);
  if (!file) return undefined;
  // Both tools would answer with an active environment, which comes later in the order.
  const inactive = { ...environment, VIRTUAL_ENV: undefined, CONDA_PREFIX: undefined };
  const command = { file, args: TOOL_ARGUMENTS[tool], cwd: folder, environment: inactive };
  const { exitCode, stdout, timedOut } = await runChild(command, { timeoutSeconds });
  if (timedOut) {
    throw new ChildError(
      `${tool} did not name the environment of ${displayPath(folder)} in ${timeoutSeconds} s. Set "interpreter" in oracle.config.json to choose one without it.`,
    );
  }
  return exitCode === 0 ? stdout.toString().trim().split(/\r?\n/).at(-1) : undefined;
}

/** Throws `AbsentError` if the source that decides has no usable interpreter. */
export async function chooseInterpreter(
  sources: PythonSources,
  request: { python?: string; hints: Hints },
  ask: (command: Command) => Promise<Identified>,
): Promise<Interpreter> {
  const { caller, limits, workspaceRoot } = sources;
  const environment = { ...caller.environment, ...configuredVariables(sources) };
  const { reason, programs, version, remedy } = await findCandidates({
    ...request,
    environment,
    cwd: caller.cwd,
    host: THIS_HOST,
    askTool: (project) => askTool(project, environment, limits.timeoutSeconds),
  });
  const problems: string[] = [];
  for (const [file, ...args] of programs) {
    // A version manager's shim goes by the folder, so every caller must use the same one.
    const command = { file, args, cwd: workspaceRoot, environment };
    const identified = await ask(command);
    if (!('problem' in identified)) {
      if (!version || satisfies(version, identified))
        return { command, identity: identified, reason };
    } else if (!version || identified.problem.includes('too old')) {
      problems.push(`${displayPath(file, caller.cwd)} ${identified.problem}`);
    }
  }
  const wanted = version ? 'that version' : `Python ${OLDEST_VERSION} or later`;
  throw new AbsentError(
    'no usable Python interpreter',
    `${reason}, but ${problems.join(', and ') || 'no such interpreter was found'}. ${remedy ?? `Install ${wanted}`}, or choose another with --python, "interpreter" in oracle.config.json or ${INTERPRETER_VARIABLE}.`,
  );
}
