import { count, OracleError } from '../graph/index.js';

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

/** A child process died, hung or did not answer as agreed. */
export class ChildError extends OracleError {
  override name = 'ChildError';
}

export interface SyntaxProblem {
  file: string;
  line: number;
  message: string;
}

/** Source files do not parse. It lists them all. */
export class ParseError extends OracleError {
  override name = 'ParseError';

  constructor(
    readonly problems: readonly SyntaxProblem[],
    folder: string,
    compiler: string,
  ) {
    const prefix = folder === '.' ? '' : `${folder}/`;
    super(
      [
        `${count(problems.length, 'file does', 'files do')} not parse with ${compiler}:`,
        ...problems.map(({ file, line, message }) => `  ${prefix}${file}:${line}: ${message}`),
        'Fix the syntax, or list such files under "allowUnparsed" or "exclude" in oracle.config.json.',
      ].join('\n'),
    );
  }
}
