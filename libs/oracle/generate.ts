import { writeOutputs, type FixtureLocation } from '../files/index.js';
import { AbsentError, OracleError, toReviewedLines, type ReviewedLine } from '../model/index.js';
import type { Caller } from '../process/index.js';
import { resultFiles } from './formats/index.js';
import type { Generation, Oracle } from './oracle.js';
import { wantsReferences } from './references.js';
import { isStrict } from './strictness.js';
import { openSubject } from './subject.js';

/** Enough to keep the helpers busy, and few enough that their sources fit in memory. */
export const FIXTURES_AT_ONCE = 16;

export const TARGETS = {
  oracle: 'oracle',
  check: 'oracle-check',
  update: 'oracle-update',
  fetch: 'oracle-fetch',
  score: 'oracle-score',
  replay: 'oracle-replay',
  guard: 'oracle-guard',
  golden: 'oracle-golden',
};

export interface GenerateOptions {
  caller: Caller;
  strict?: boolean;
  /** The name of the output folder. */
  target?: string;
}

export interface Skipped {
  skipped: string;
  warnings: string[];
}

export type Generated = (Generation & { reviewed?: ReviewedLine[] }) | Skipped;

/** Runs `work` for a target. If it throws, no old output is left to pass for a new one. */
export async function clearingOnFailure<Result>(
  location: FixtureLocation,
  targets: readonly string[],
  work: () => Promise<Result> | Result,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    for (const target of targets) writeOutputs(location, target, {});
    throw error;
  }
}

/** Runs `work`. If something that it needs is absent, that is a skip, or in a strict run an error. */
export async function skippingIfAbsent<Result>(
  { caller, strict }: GenerateOptions,
  work: () => Promise<Result>,
): Promise<Result | Skipped> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof AbsentError)) throw error;
    if (!isStrict(error, strict, caller.environment))
      return { skipped: error.summary, warnings: error.detail ? [error.message] : [] };
    throw new OracleError(`This run is strict, so it fails and does not skip: ${error.message}`, {
      cause: error,
    });
  }
}

/** The `oracle` target: leaves the graph and any references, or `skipped.json` alone. */
export function generateFixture(
  oracle: Oracle,
  location: FixtureLocation,
  options: GenerateOptions,
): Promise<Generated> {
  const target = options.target ?? TARGETS.oracle;
  return clearingOnFailure(location, [target], async () => {
    const generated = await skippingIfAbsent(options, async () => {
      const subject = await openSubject(location, options.caller);
      const generation = await oracle.generate(subject, { references: wantsReferences(subject) });
      const { references } = generation;
      return { ...generation, reviewed: references && toReviewedLines(references) };
    });
    writeOutputs(location, target, resultFiles(generated));
    return generated;
  });
}
