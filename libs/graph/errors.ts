/** A failure that the user can act on. Its message names the cause, so it needs no stack trace. */
export class OracleError extends Error {
  // Spelled out, since the bundle shortens the names of classes.
  override name = 'OracleError';
}

/** A file, an option or an argument is wrong. */
export class InputError extends OracleError {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return (error as Partial<Error> | undefined)?.message ?? String(error);
}

/** The system's code for a failed call, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
