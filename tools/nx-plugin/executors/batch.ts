import { join } from 'node:path';
import type { ExecutorContext, Task, TaskGraph } from '@nx/devkit';
import pLimit from 'p-limit';
import type * as z from 'zod';
import {
  outputFolder,
  relativePath,
  useCompiledCode,
  writeOutputs,
  type FixtureLocation,
} from '../../../libs/files/index.js';
import {
  abridgeAlike,
  briefBeside,
  briefFor,
  messageOf,
  OracleError,
  validate,
  type Brevity,
} from '../../../libs/model/index.js';
import { resultFiles } from '../../../libs/oracle/formats/index.js';
import {
  clearingOnFailure,
  FIXTURES_AT_ONCE,
  Oracle,
  skippingIfAbsent,
} from '../../../libs/oracle/index.js';
import { tuneForShortRun, type Caller } from '../../../libs/process/index.js';
import { hashedCallers, refuseUnhashed } from './hashed.js';

export interface TaskInput<Options> {
  oracle: Oracle;
  location: FixtureLocation;
  project: string;
  target: string;
  caller: Caller;
  options: Options;
  context: ExecutorContext;
}

export interface TaskOutput {
  lines: string[];
  warnings: string[];
  isFinding?: boolean;
}

interface TaskResult {
  success: boolean;
  terminalOutput: string;
  startTime: number;
  endTime: number;
}

export interface Executors {
  batch: (
    graph: TaskGraph,
    options: Record<string, unknown>,
    overrides: unknown,
    context: ExecutorContext,
  ) => AsyncGenerator<{ task: string; result: TaskResult }>;
  single: (options: unknown, context: ExecutorContext) => Promise<{ success: boolean }>;
}

function describeError(error: unknown): string {
  const isVerbose = process.env.NX_VERBOSE_LOGGING === 'true';
  const stack = error instanceof OracleError && !isVerbose ? undefined : (error as Error).stack;
  return `error: ${stack ?? messageOf(error)}`;
}

function loneTask({
  projectName = '',
  targetName = '',
  taskGraph,
  projectGraph,
}: ExecutorContext): Task {
  const scheduled = Object.values(taskGraph?.tasks ?? {}).find(
    ({ target }) => target.project === projectName && target.target === targetName,
  );
  const target = { project: projectName, target: targetName };
  const projectRoot = projectGraph.nodes[projectName]?.data.root;
  return scheduled ?? ({ id: `${projectName}:${targetName}`, target, projectRoot } as Task);
}

/** A task takes no `--all`, so it names the file that has its whole lists. */
export function briefIn({ location, target }: TaskInput<unknown>, file: string): Brevity {
  const path = join(outputFolder(location, target), file);
  return briefBeside(relativePath(location.workspaceRoot, path));
}

/** Skips a task, as `oracle` is skipped, when something that it needs is absent. */
export async function orSkip(
  { location, project, target, caller, options }: TaskInput<{ strict?: boolean }>,
  work: () => Promise<TaskOutput>,
): Promise<TaskOutput> {
  writeOutputs(location, target, {});
  const outcome = await skippingIfAbsent({ caller, strict: options.strict }, work);
  if (!('skipped' in outcome)) return outcome;
  writeOutputs(location, target, resultFiles(outcome));
  return { lines: [`${project}: skipped (${outcome.skipped})`], warnings: outcome.warnings };
}

/** Makes both of Nx's executor forms from the work for one fixture. */
export function defineExecutors<Schema extends z.ZodType<{ folder?: string }>>(
  schema: Schema,
  work: (input: TaskInput<z.output<Schema>>) => Promise<TaskOutput> | TaskOutput,
  atOnce = FIXTURES_AT_ONCE,
): Executors {
  async function* runAll(
    tasks: Task[],
    allOptions: Record<string, unknown>,
    context: ExecutorContext,
    isBatch: boolean,
  ): ReturnType<Executors['batch']> {
    // Nx starts a process for each batch.
    if (isBatch) {
      tuneForShortRun();
      useCompiledCode({ mayWrite: true });
    }
    const oracle = new Oracle();
    const callerOf = hashedCallers(context, isBatch);

    const perform = (task: Task): Promise<TaskOutput> => {
      const { project, target } = task.target;
      const options = validate(schema, allOptions[task.id], () => task.id);
      const root = join(context.root, context.projectsConfigurations.projects[project]!.root);
      const location = { root, workspaceRoot: context.root, name: options.folder ?? project };
      return clearingOnFailure(location, [target], () => {
        refuseUnhashed(task, context);
        const caller = callerOf(task);
        return work({ oracle, location, project, target, caller, options, context });
      });
    };
    // An exception that left the batch would fail every task in it.
    const settle = async (task: Task): Promise<TaskResult> => {
      const startTime = Date.now();
      const { lines, warnings, isFinding } = await Promise.resolve(task)
        .then(perform)
        .catch((error: unknown) => ({
          lines: [describeError(error)],
          warnings: [],
          isFinding: true,
        }));
      const all = [
        ...abridgeAlike(warnings, briefFor(), 'warning').map((warning) => `warning: ${warning}`),
        ...lines,
      ];
      return {
        success: !isFinding,
        terminalOutput: `${all.join('\n')}\n`,
        startTime,
        endTime: Date.now(),
      };
    };

    try {
      const limit = pLimit(atOnce);
      const results = tasks.map((task) => limit(settle, task));
      for (const [index, task] of tasks.entries())
        yield { task: task.id, result: await results[index]! };
    } finally {
      await oracle.close();
    }
  }

  const batch: Executors['batch'] = (graph, allOptions, _overrides, context) =>
    runAll(Object.values(graph.tasks), allOptions, context, true);

  const single: Executors['single'] = async (options, context) => {
    const task = loneTask(context);
    let success = false;
    for await (const { result } of runAll([task], { [task.id]: options }, context, false)) {
      // Nx exits as soon as this returns.
      await new Promise((resolve) => process.stdout.write(result.terminalOutput, resolve));
      success = result.success;
    }
    return { success };
  };
  return { batch, single };
}
