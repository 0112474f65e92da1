import { digestValue } from '../files/index.js';
import type { Trajectory } from '../language/index.js';
import { count, InputError } from '../model/index.js';
import { capture, type EvidencePack } from './capture.js';

export const DEFAULT_MIN_RUNS = 3;

export interface Stability {
  stable: boolean;
  /** The number of packs. */
  observations: number;
  distinctPaths: number;
  reason: string;
  /** The path that all agree on. It is empty unless they are stable. */
  trajectories: Trajectory[];
}

function describeStep(one: Trajectory | undefined): string {
  if (!one) return 'no such step';
  const { step, action, surface, method, target, fields } = one;
  return `${step}: ${action} on ${surface}, ${method} ${target}${fields.length > 0 ? ` with ${fields.join(', ')}` : ''}`;
}

/** Where the first run and another part ways, if they do. */
export function firstDifference(
  paths: readonly (readonly Trajectory[])[],
  labels: readonly string[],
): string | undefined {
  const longest = Math.max(...paths.map(({ length }) => length));
  for (let index = 0; index < longest; index += 1) {
    const keys = paths.map((path) => digestValue(path[index] ?? null));
    const other = keys.findIndex((key) => key !== keys[0]);
    if (other === -1) continue;
    const [ours, theirs] = [0, other].map(
      (run) => `${labels[run]} has [${describeStep(paths[run]![index])}]`,
    );
    return `step ${index + 1}: ${ours}, and ${theirs}`;
  }
  return undefined;
}

/** Whether enough runs took one and the same path. Each is a pack, or what `capture` made of one. */
export function assessStability(
  runs: readonly (EvidencePack | readonly Trajectory[])[],
  {
    minRuns = DEFAULT_MIN_RUNS,
    labels = runs.map((_, index) => `run ${index + 1}`),
  }: { minRuns?: number; labels?: readonly string[] } = {},
): Stability {
  if (!Number.isInteger(minRuns) || minRuns < 1)
    throw new InputError(`minRuns must be a whole number above 0, but it is ${minRuns}.`);
  const paths = runs.map((run, index) =>
    Array.isArray(run) ? (run as Trajectory[]) : capture(run as EvidencePack, labels[index]),
  );
  const counts = {
    observations: paths.length,
    distinctPaths: new Set(paths.map(digestValue)).size,
  };
  const unstable = (reason: string): Stability => ({
    stable: false,
    ...counts,
    reason,
    trajectories: [],
  });
  if (paths.length < minRuns)
    return unstable(`too few runs: ${paths.length}, and at least ${minRuns} must agree`);
  if (paths.every(({ length }) => length === 0)) return unstable('no run holds a successful step');
  const difference = firstDifference(paths, labels);
  if (difference) return unstable(`the runs differ at ${difference}`);
  return {
    stable: true,
    ...counts,
    reason: `${count(paths.length, 'run')} took the same path`,
    trajectories: [...paths[0]!],
  };
}
