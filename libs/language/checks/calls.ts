// Calls into a package's code, which may throw anything or never answer.
import pTimeout from 'p-timeout';
import { AbsentError, messageOf, OracleError } from '../../model/index.js';
import { DEFAULT_LIMITS, LanguageError, type Limits } from '../index.js';

export interface CallOptions {
  limits?: Limits;
  /** Whether the fingerprint makes the same call. A skip that it does not see would be cached. */
  maySkip?: boolean;
}

/** The product's own errors keep their meaning. Any other is a fault of the package. */
export async function callPackage<Result>(
  label: string,
  work: () => Result | Promise<Result>,
  { limits: { timeoutSeconds } = DEFAULT_LIMITS, maySkip }: CallOptions = {},
): Promise<Result> {
  const fallback = (): never => {
    throw new LanguageError(
      `${label} did not end in ${timeoutSeconds} s. If it is only slow, raise "limits": {"timeoutSeconds": …} in oracle.config.json.`,
    );
  };
  try {
    return await pTimeout(Promise.resolve(work()), {
      milliseconds: timeoutSeconds * 1000,
      fallback,
    });
  } catch (cause) {
    if (cause instanceof AbsentError && !maySkip)
      throw new LanguageError(
        `${label}: ${cause.message}. For the fixture to be skipped, identify() must throw this, since a cache sees only what that says.`,
      );
    if (cause instanceof OracleError) throw cause;
    throw new LanguageError(`${label} threw: ${messageOf(cause)}`, cause);
  }
}
