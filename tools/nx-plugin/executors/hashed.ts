import type { ExecutorContext, ProjectGraph, Task } from '@nx/devkit';
import { OracleError } from '../../../libs/graph/index.js';
import { remember, type Caller, type Environment } from '../../../libs/runner/index.js';
import { requireNx } from '../installation.js';
import { isProbeCommand } from '../probe-group.js';

interface TaskEnvironments {
  getTaskSpecificEnv: (task: Task, graph: ProjectGraph) => Environment;
}

/**
 * The environment that a task was hashed in. The probe gets a project's `.env` files and a batch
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
  const hasProbe = inputs.some(
    (input) => typeof input === 'object' && 'runtime' in input && isProbeCommand(input.runtime),
  );
  if (!cache || hasProbe) return;
  throw new OracleError(
    `"inputs" for ${target} in nx.json or project.json replaces the inferred ones, so a cached result could be stale. Remove it, or start its list with "..." to keep them.`,
  );
}
