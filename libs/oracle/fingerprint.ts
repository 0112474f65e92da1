import { randomUUID } from 'node:crypto';
import type { FixtureConfig, FixtureLocation } from '../fixture/index.js';
import { InputError } from '../graph/index.js';
import { AbsentError, type Caller } from '../runner/index.js';
import type { Oracle } from './oracle.js';
import { isStrict } from './strictness.js';
import { openSubject, type Subject } from './subject.js';

export const BROKEN = 'broken';

/**
 * What a cache key needs besides files: the toolchain, in the same words on every system.
 * `more` may add to it. This never throws, and a fault that may pass gives words of its own.
 */
export async function fingerprintOf(
  oracle: Oracle,
  location: FixtureLocation,
  caller: Caller,
  more: (subject: Subject) => Promise<string[]> | string[] = () => [],
  settings?: () => FixtureConfig,
): Promise<string> {
  try {
    const subject = openSubject(location, caller, settings?.());
    return [await oracle.compilerFor(subject).identify(subject), ...(await more(subject))].join(
      ' ',
    );
  } catch (error) {
    // The task fails on the same input, and a failure is not cached.
    if (error instanceof InputError) return BROKEN;
    if (!(error instanceof AbsentError)) return `failed ${randomUUID()}`;
    // Strictness is hashed only here, so developers get the results of a strict CI.
    const mode = isStrict(error, undefined, caller.environment) ? 'strict' : 'skipped';
    return `${mode}: ${error.message}`;
  }
}
