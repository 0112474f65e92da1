import type { ExecutorContext, ProjectGraph, Task } from '@nx/devkit';
import { OracleError, remember } from '../../../libs/model/index.js';
import type { Caller, Environment } from '../../../libs/process/index.js';
import { taskEnvFiles } from '../../nx-support/env-files.js';
import { hasFingerprint } from '../fingerprint/group.js';
import { nxCan, nxVersion, requireNx } from '../../nx-support/version.js';

type LoadVariables = (task: Task, graph: ProjectGraph) => Environment;

/** A private module of Nx, so any version may lack it. */
function loaderOfNx(root: string): LoadVariables | undefined {
  try {
    const module = requireNx<Record<string, unknown>>(root, 'src/tasks-runner/task-env');
    const load = module.getTaskSpecificEnv;
    return typeof load === 'function' ? (load as LoadVariables) : undefined;
  } catch {
    return undefined;
  }
}

function envFilesOf({ projectRoot = '.', target }: Task, root: string): string[] {
  const { target: name, configuration } = target;
  const configured = configuration ? [configuration, `${name}.${configuration}`] : [];
  return taskEnvFiles(root, projectRoot, [name, ...configured]);
}

/**
 * The environment that a task was hashed in. The fingerprint gets a project's `.env` files, and so
 * does a task that runs alone. A batch does not, so it asks Nx to load them.
 */
export function hashedCallers(
  { root, projectGraph }: ExecutorContext,
  isBatch: boolean,
): (task: Task) => Caller {
  const load = isBatch ? loaderOfNx(root) : undefined;
  const callers = new Map<string, Caller>();
  return (task) => {
    const [file] = isBatch && !load ? envFilesOf(task, root) : [];
    if (file) {
      throw new OracleError(
        `Nx ${nxVersion(root)} does not let a batch load ${file}, so the task would not run with the variables that were hashed. Run it with --batch=false.`,
      );
    }
    const environment = load?.(task, projectGraph) ?? { ...process.env };
    return remember(callers, JSON.stringify(environment), () => ({ environment, cwd: root }));
  };
}

/** Throws if a result would be stored under a hash that does not describe it. */
export function refuseUnhashed(task: Task, context: ExecutorContext): void {
  const { project, target } = task.target;
  const settings = context.projectsConfigurations.projects[project]!.targets![target]!;
  if (!settings.cache) return;
  if (!hasFingerprint(settings)) {
    const orKeep = nxCan(nxVersion(context.root), 'spreadsInputs')
      ? ', or start its list with "..." to keep them'
      : '';
    throw new OracleError(
      `"inputs" for ${target} in nx.json or project.json replaces the inferred ones, so a cached result could be stale. Remove it${orKeep}.`,
    );
  }
  // The fingerprint watches for the other files, but cannot know which configuration was asked for.
  if (!task.target.configuration) return;
  const version = nxVersion(context.root);
  if (nxCan(version, 'hashesWithTaskEnv')) return;
  const watched = taskEnvFiles(context.root, task.projectRoot ?? '.', [target]);
  const [file] = watched.length === 0 ? envFilesOf(task, context.root) : [];
  if (file) {
    throw new OracleError(
      `Nx ${version} does not hash a task with the variables of ${file}, so a cached result could be stale. Set them in the shell, or upgrade Nx.`,
    );
  }
}
