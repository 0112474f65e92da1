/** A failure that the user can act on. Its message names the cause, so it needs no stack trace. */
export class OracleError extends Error {
  // Spelled out, since the bundle shortens the names of classes.
  override name = 'OracleError';
}

/** A file, an option or an argument is wrong. */
export class InputError extends OracleError {
  override name = 'InputError';
}

/** Something that a fixture needs is not on this machine. A lenient run skips the fixture. */
export class AbsentError extends OracleError {
  override name = 'AbsentError';

  /** `summary` names no path, so it can stand in an output file. */
  constructor(
    readonly summary: string,
    /** What to do, if the summary does not say. */
    readonly detail?: string,
    /** Whether `CI` alone makes the run strict about it. */
    readonly failsInCi = true,
  ) {
    super(detail ? `${summary}: ${detail}` : summary);
  }
}

export function messageOf(error: unknown): string {
  return (error as Partial<Error> | undefined)?.message ?? String(error);
}

/** The system's code for a failed call, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
