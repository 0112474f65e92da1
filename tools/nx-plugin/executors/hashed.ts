import type { ExecutorContext, ProjectGraph, Task } from '@nx/devkit';
import { OracleError, remember } from '../../../libs/model/index.js';
import type { Caller, Environment } from '../../../libs/process/index.js';
import { isFingerprintCommand } from '../fingerprint/group.js';
import { requireNx } from '../installation.js';

interface TaskEnvironments {
  getTaskSpecificEnv: (task: Task, graph: ProjectGraph) => Environment;
}

/**
 * The environment that a task was hashed in. The fingerprint gets a project's `.env` files and a batch
 * does not, so this asks the private module of Nx that loads them. The cache tests pin it.
 */
export function hashedCallers({ root, projectGraph }: ExecutorContext): (task: Task) => Caller {
  const { getTaskSpecificEnv } = requireNx<TaskEnvironments>(root, 'src/tasks-runner/task-env');
  const callers = new Map<string, Caller>();
  return (task) => {
    const environment = getTaskSpecificEnv(task, projectGraph);
    return remember(callers, JSON.stringify(environment), () => ({ environment, cwd: root }));
  };
}

/** Throws if a result would be stored under a hash that does not describe it. */
export function refuseReplacedInputs(task: Task, context: ExecutorContext): void {
  const { project, target } = task.target;
  const { cache, inputs = [] } =
    context.projectsConfigurations.projects[project]!.targets![target]!;
  const hasFingerprint = inputs.some(
    (input) =>
      typeof input === 'object' && 'runtime' in input && isFingerprintCommand(input.runtime),
  );
  if (!cache || hasFingerprint) return;
  throw new OracleError(
    `"inputs" for ${target} in nx.json or project.json replaces the inferred ones, so a cached result could be stale. Remove it, or start its list with "..." to keep them.`,
  );
}
