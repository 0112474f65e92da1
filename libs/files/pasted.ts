// Text that is copied from a web page or a chat brings along odd spaces and code fences.
import { InputError } from '../model/index.js';
import { positionAt } from './text-file.js';

const ODD_SPACE = /(?! )[\p{Zs}\u200B\u2060\uFEFF]/gu;
const MOST_TRIES = 20;

const plainFor = (odd: string): string => (/\p{Zs}/u.test(odd) ? ' ' : '');
const mend = (text: string): string => text.replace(ODD_SPACE, plainFor);

function describe(odd: string): string {
  const code = `U+${odd.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  if (!plainFor(odd)) return `an invisible character (${code}). Delete it`;
  const kind = /[\u00A0\u2007\u202F]/.test(odd) ? 'a no-break space' : 'an unusual space';
  return `${kind} (${code}). Replace it with a plain space`;
}

/** Gives `read(text)`. If that fails because of an odd space or a fence, the error says so. */
export function namingPasteFaults<Value>(
  text: string,
  label: string,
  read: (text: string) => Value,
): Value {
  try {
    return read(text);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    if (text.trimStart().startsWith('```'))
      throw new InputError(
        `${label}: the text is in a Markdown code fence. Delete the lines with \`\`\`.`,
        { cause },
      );
    const found = [...text.matchAll(ODD_SPACE)];
    if (found.length === 0) throw cause;
    // If the file has another fault too, this throws for that one.
    read(mend(text));
    const failsWithOnly = ({ 0: odd, index }: RegExpExecArray): boolean => {
      try {
        read(mend(text.slice(0, index)) + odd + mend(text.slice(index + 1)));
        return false;
      } catch {
        return true;
      }
    };
    // Those in strings and comments are harmless, and they seldom start a line.
    const startsLine = ({ index }: RegExpExecArray): boolean =>
      /[\r\n]\s*$/.test(text.slice(Math.max(0, index - 80), index));
    const suspects = [...found.slice(0, MOST_TRIES), ...found.filter(startsLine).slice(0, 1)];
    const { 0: odd, index } = suspects.find(failsWithOnly) ?? found.at(-1)!;
    const { line, column } = positionAt(text, index);
    throw new InputError(`${label}:${line}:${column}: there is ${describe(odd)}.`, { cause });
  }
}
