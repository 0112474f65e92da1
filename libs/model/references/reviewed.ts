// References as they are reviewed: one on a line, with nothing that moving code would change.
import { compareText } from '../order.js';
import { isDerived, isResolved, type Definition, type NameIndex, type Use } from './names.js';

/** One line of `expected.references.txt`, as `main.py#run: call open -> app/box.py#Box.open`. */
export type ReviewedLine = string;

export const REVIEWED_LINE = /^\S.*: [a-z]+ .+ -> \S/;

/** What an editor or another system may change in a line does not make it another reference. */
export const REVIEWED = {
  key: (line: ReviewedLine): string =>
    line.normalize('NFC').replaceAll('\\', '/').replace(/\s+/g, ' ').trim(),
};

/** A parameter that another function names by keyword is of interest, though it is local. */
function isOwnLocal(definition: Definition, { container }: Use, at: string): boolean {
  const { isLocal, kind, file, name, spelling } = definition;
  if (!isLocal || file !== at) return false;
  return kind !== 'parameter' || `${container ?? ''}.`.startsWith(name.slice(0, -spelling.length));
}

/** A quoted name can hold a line end, and a file's name can start as a comment or a marker does. */
const toOneLine = (text: string): string =>
  text.replace(/^[\s#<>]|[\p{Cc}\u2028\u2029]/gu, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

export function toReviewedLines({ files }: NameIndex): ReviewedLine[] {
  return files.flatMap(({ file, uses }) => {
    const lines = new Set<ReviewedLine>();
    for (const use of uses) {
      const { container, role, name, answer } = use;
      if (!isResolved(answer) || answer.targets.every((one) => isOwnLocal(one, use, file)))
        continue;
      const targets = answer.targets.map(({ id }) => id).sort(compareText);
      const place = container === null ? file : `${file}#${container}`;
      const basis = isDerived(answer) ? '' : ` (${answer.basis})`;
      lines.add(`${place}: ${role} ${name || '""'} -> ${targets.join(', ')}${basis}`);
    }
    return [...lines].map(toOneLine);
  });
}

export const serializeReviewed = (lines: readonly ReviewedLine[]): string =>
  lines
    .toSorted(compareText)
    .map((line) => `${line}\n`)
    .join('');
