import type { Problem } from '../problem.js';
import { reduceByChunks } from '../reduce.js';

/** Turns off capabilities, claims, packages and prepare commands. */
export async function reduceParts(problem: Problem): Promise<void> {
  problem.stage = 'capabilities';
  const { best } = problem;
  await reduceByChunks(
    best.parts,
    (...lists) => problem.attempt(...lists.map((parts) => ({ ...best, parts }))),
    problem.jobs,
  );
}
