import type * as z from 'zod';
import type { FixtureLocation } from '../../../libs/files/index.js';
import { blindSpotWarnings, briefFor, OracleError, shellWord } from '../../../libs/model/index.js';
import {
  readResult,
  readResultForReview,
  type OracleResult,
} from '../../../libs/oracle/formats/index.js';
import {
  blankWarnings,
  describeReview,
  loadFixture,
  readOverrides,
  type Reviewer,
} from '../../../libs/oracle/index.js';
import { briefIn, type TaskInput, type TaskOutput } from './batch.js';
import type { checkOptions } from './schemas.js';

/** The result of the `oracle` task that this one depends on. */
export function dependedResult(
  { location, options }: TaskInput<{ oracleTarget: string; strict?: boolean }>,
  read = readResult,
): OracleResult {
  const result = read(location, options.oracleTarget);
  if ('skipped' in result && options.strict) {
    throw new OracleError(`The oracle was skipped (${result.skipped}), and this run is strict.`);
  }
  return result;
}

/** Nx may not show what the `oracle` task printed, so each task that uses its graph says it again. */
export async function blindSpotsOf(
  location: FixtureLocation,
  result: OracleResult,
): Promise<string[]> {
  const spots = 'graph' in result ? result.graph.blindSpots : undefined;
  const blind = spots
    ? blindSpotWarnings(spots, (await loadFixture(location)).config.allowUnread)
    : [];
  return [...blankWarnings(readOverrides(location)), ...blind];
}

export async function review(
  task: TaskInput<z.output<typeof checkOptions>>,
  reviewFixture: Reviewer,
): Promise<TaskOutput> {
  const { location, project, target, options } = task;
  const result = dependedResult(task, readResultForReview);
  const outcome = await reviewFixture(location, result, target);
  const accept = `nx run ${shellWord(`${project}:${options.updateTarget}`)}`;
  const lines = describeReview(
    project,
    outcome,
    accept,
    outcome.stale?.length ? briefFor('check') : briefIn(task, 'diff.md'),
  );
  const warnings = [...(await blindSpotsOf(location, result)), ...outcome.warnings];
  return { lines, warnings, isFinding: outcome.status === 'drifted' };
}
