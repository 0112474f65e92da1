import type * as z from 'zod';
import { OracleError, shellWord } from '../../../libs/model/index.js';
import { readResult, type OracleResult } from '../../../libs/oracle/formats/index.js';
import { describeReview, type checkFixture } from '../../../libs/oracle/index.js';
import type { TaskInput, TaskOutput } from './batch.js';
import type { checkOptions } from './schemas.js';

/** The result of the `oracle` task that this one depends on. */
export function dependedResult({
  location,
  options,
}: TaskInput<{ oracleTarget: string; strict?: boolean }>): OracleResult {
  const result = readResult(location, options.oracleTarget);
  if ('skipped' in result && options.strict) {
    throw new OracleError(`The oracle was skipped (${result.skipped}), and this run is strict.`);
  }
  return result;
}

export function review(
  task: TaskInput<z.output<typeof checkOptions>>,
  reviewFixture: typeof checkFixture,
): TaskOutput {
  const { location, project, target, options } = task;
  const outcome = reviewFixture(location, dependedResult(task), target);
  const accept = `nx run ${shellWord(`${project}:${options.updateTarget}`)}`;
  const lines = describeReview(project, outcome, accept);
  return { lines, warnings: outcome.warnings, isFinding: outcome.status === 'drifted' };
}
