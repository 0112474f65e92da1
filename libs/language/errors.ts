import { count, describePlace, OracleError, type Place } from '../model/index.js';

export interface SyntaxProblem extends Place {
  file: string;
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
        `${count(new Set(problems.map(({ file }) => file)).size, 'file does', 'files do')} not parse with ${compiler}:`,
        ...problems.map((one) => `  ${describePlace(prefix + one.file, one)}: ${one.message}`),
        'Fix the syntax, or list such files under "allowUnparsed" or "exclude" in oracle.config.json.',
      ].join('\n'),
    );
  }
}

/** A language package cannot be loaded, throws, or breaks the contract. */
export class LanguageError extends OracleError {
  override name = 'LanguageError';

  constructor(message: string, cause?: unknown) {
    super(message, { cause });
    // The package's own frames are the ones that its author needs.
    if (cause instanceof Error) this.stack += `\nCaused by: ${cause.stack}`;
  }
}
