import { randomUUID } from 'node:crypto';
import type { FixtureLocation } from '../files/index.js';
import type { Config } from '../language/index.js';
import { AbsentError, InputError } from '../model/index.js';
import type { Caller } from '../process/index.js';
import type { Oracle } from './oracle.js';
import { isStrict } from './strictness.js';
import { openSubject, type Subject } from './subject.js';

export const BROKEN = 'broken';

/** What stands for the toolchain when it cannot be identified. */
export function fingerprintOfFault(error: unknown, { environment }: Caller): string {
  // The task fails on the same input, and a failure is not cached.
  if (error instanceof InputError) return BROKEN;
  // It may not happen again, so no stored result may have these words.
  if (!(error instanceof AbsentError)) return `failed ${randomUUID()}`;
  // Strictness is hashed only here, so developers get the results of a strict CI.
  return `${isStrict(error, undefined, environment) ? 'strict' : 'skipped'}: ${error.message}`;
}

/**
 * What a cache key needs besides files: the toolchain, in the same words on every system.
 * `more` may add to it. This never throws.
 */
export async function fingerprintOf(
  oracle: Oracle,
  location: FixtureLocation,
  caller: Caller,
  more: (subject: Subject) => Promise<string[]> | string[] = () => [],
  settings?: Config,
): Promise<string> {
  try {
    const subject = await openSubject(location, caller, settings);
    return [await oracle.identify(subject), ...(await more(subject))].join(' ');
  } catch (error) {
    return fingerprintOfFault(error, caller);
  }
}
