// What the compiler's errors mean for each file.
import type { FileFacts } from '../../language/bridge/index.js';
import { compareText, groupBy, uniqueBy } from '../../model/index.js';
import type { CompileError, FileTable, Tables } from './rows.js';

const isMissingHeader = ({ message }: CompileError): boolean =>
  /^'.*' file not found/.test(message);

const isOfSyntax = (error: CompileError): boolean =>
  /^(Parse|Lexical)/.test(error.category) || error.message.includes('byte order mark');

/**
 * A macro of a missing header makes sound code look broken, and so does what a lone header expects
 * from its includer. `#error` says that the unit is for another platform.
 */
function syntaxErrorOf({ unit, errors }: Tables['units'][number]): CompileError | undefined {
  if (unit.isPart) return undefined;
  for (const error of errors.filter(({ isMild }) => !isMild)) {
    if (isMissingHeader(error) || error.category.startsWith('User')) return undefined;
    if (isOfSyntax(error)) return error;
    if (unit.isHeader) return undefined;
  }
  return undefined;
}

const withoutPlaces = (message: string): string => message.replace(/ at \/\S+:\d+:\d+/g, '');

function byFile(errors: CompileError[]): Map<FileTable | undefined, CompileError[]> {
  const sorted = uniqueBy(errors, (one) => `${one.file?.name} ${one.offset} ${one.message}`).sort(
    (left, right) => left.offset - right.offset || compareText(left.message, right.message),
  );
  return groupBy(sorted, ({ file }) => file);
}

export class Errors {
  readonly #syntax: Map<FileTable | undefined, CompileError[]>;
  readonly #all: Map<FileTable | undefined, CompileError[]>;
  /** The files of the units in which the compiler may have dropped code. */
  readonly shaken: Set<FileTable>;

  constructor({ units }: Tables) {
    this.#syntax = byFile(units.flatMap((one) => syntaxErrorOf(one) ?? []));
    // An error inside a system header counts for the unit's own file.
    const placed = units.flatMap(({ files, errors }) =>
      errors.map((one) => (one.file ? one : { ...one, file: files[0], offset: 0 })),
    );
    this.#all = byFile(placed);
    const broken = units.filter(({ errors }) => errors.some(({ isMild }) => !isMild));
    this.shaken = new Set(broken.flatMap(({ files }) => files));
  }

  factsOf(file: FileTable): Pick<FileFacts, 'problems' | 'diagnostics' | 'errors'> {
    const { text } = file;
    const [problem] = this.#syntax.get(file) ?? [];
    const all = this.#all.get(file) ?? [];
    const first = all.find((one) => !one.isMild && !isMissingHeader(one));
    return {
      problems: problem && [[text.lineAt(problem.offset), problem.message]],
      diagnostics: first && [
        {
          kind: 'compile-error',
          line: text.lineAt(first.offset),
          message: `Some names may be unknown, since this does not compile: ${withoutPlaces(first.message)}`,
        },
      ],
      errors: all.map(({ offset, message }) => [offset, withoutPlaces(message)]),
    };
  }
}
