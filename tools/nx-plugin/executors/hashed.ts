// The one place that uses Nx's private modules. The cache tests pin what it relies on.
import type { ExecutorContext, ProjectGraph, Task } from '@nx/devkit';
import { OracleError } from '../../../libs/graph/index.js';
import { remember, type Caller, type Environment } from '../../../libs/runner/index.js';
import { requireNx } from '../installation.js';
import { probeAnswer } from '../probe-answer.js';
import { groupIdIn, readGroup } from '../probe-group.js';

interface TaskEnvironments {
  getTaskSpecificEnv: (task: Task, graph: ProjectGraph) => Environment;
}

interface FileHasher {
  hashArray: (parts: string[]) => string;
}

/** Keeps what a task runs with equal to what it was hashed with. */
export class HashGuard {
  readonly #context: ExecutorContext;
  readonly #environments: TaskEnvironments;
  readonly #callers = new Map<string, Caller>();
  readonly #answers = new Map<Caller, Map<string, Promise<string | undefined>>>();

  constructor(context: ExecutorContext) {
    this.#context = context;
    this.#environments = requireNx(context.root, 'src/tasks-runner/task-env');
  }

  /** A batch does not get a project's `.env` files, but the probe did. */
  callerOf(task: Task): Caller {
    const environment = this.#environments.getTaskSpecificEnv(task, this.#context.projectGraph);
    return remember(this.#callers, JSON.stringify(environment), () => ({
      environment,
      cwd: this.#context.root,
    }));
  }

  /** Throws if the result would be stored under a hash that does not describe it. */
  async verify(task: Task, caller: Caller): Promise<void> {
    const { project, target } = task.target;
    const settings = this.#context.projectsConfigurations.projects[project]?.targets?.[target];
    if (!settings?.cache) return;
    const command = (settings.inputs ?? [])
      .flatMap((input) => (typeof input === 'object' && 'runtime' in input ? input.runtime : []))
      .find(groupIdIn);
    if (!command) {
      throw new OracleError(
        `"inputs" for ${target} in nx.json or project.json replaces the inferred ones, so a cached result could be stale. Remove it, or start its list with "..." to keep them.`,
      );
    }
    // A task that another machine hashed comes without the parts of its hash.
    if (!task.hashDetails) return;
    const hashed = task.hashDetails.nodes[`runtime:${command}`];
    if (hashed === (await this.#hashOfAnswer(groupIdIn(command)!, caller))) return;
    throw new OracleError(
      `The interpreter or the fixtures are not as they were when Nx hashed this task, so its result is not stored. Run it again. If this persists, run "nx reset" and check that this command works in the workspace root: ${command}`,
    );
  }

  #hashOfAnswer(id: string, caller: Caller): Promise<string | undefined> {
    const { root } = this.#context;
    const answers = remember(
      this.#answers,
      caller,
      () => new Map<string, Promise<string | undefined>>(),
    );
    return remember(answers, id, async () => {
      const group = readGroup(root, id);
      const { hashArray } = requireNx<FileHasher>(root, 'src/hasher/file-hasher');
      return group && hashArray([await probeAnswer(group, caller)]);
    });
  }
}
