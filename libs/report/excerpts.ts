// The text of a site: its statement, with the name that makes the edge always in it.
import { isFolderModule, type LanguageFiles } from '../language/index.js';
import { clipAround, clipEnd } from './client/clip.js';
import type { Excerpt } from './client/data.js';

const MOST_SHOWN = 6;
const LONGEST_STATEMENT = 1000;

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;
const STRING_OR_COMMENT = new RegExp(
  String.raw`(${STRING.source})|/\*.*?\*/|(?:#|//|(?<!\S)--\s).*`,
  'g',
);
const WORD_SIGN = /[\p{L}\p{N}_$-]/u;

export interface Mention {
  /** An index in the lines that were searched. */
  index: number;
  start: number;
  end: number;
}

/** How code may write a file's name, the most telling first: `a.b.c`, `a/b/c`, `b.c` and so on. */
export function spellingsOf(files: LanguageFiles, file: string): string[] {
  const parts = file.replace(/(?<=[^/])(\.d)?\.\w+$/, '').split('/');
  const own = parts.at(-1)!;
  if (isFolderModule(files, file) && parts.length > 1) parts.pop();
  const tails = parts.slice(0, -1).map((_, start) => parts.slice(start));
  const last = parts.at(-1)!;
  const longer = tails.flatMap((tail) => [tail.join('.'), tail.join('/')]);
  return [...new Set([...longer, `/${last}`, last, `/${own}`])];
}

/** The first place in each line where a spelling stands as a whole word. */
export function* mentionsOf(spelling: string, lines: readonly string[]): Generator<Mention> {
  const slash = Number(spelling.startsWith('/'));
  for (const [index, line] of lines.entries()) {
    for (let at = line.indexOf(spelling); at !== -1; at = line.indexOf(spelling, at + 1)) {
      const [start, end] = [at + slash, at + spelling.length];
      if (WORD_SIGN.test((line[start - 1] ?? '') + (line[end] ?? ''))) continue;
      yield { index, start, end };
      break;
    }
  }
}

const withoutComments = (line: string): string =>
  line.replace(STRING_OR_COMMENT, (all, text?: string) => text ?? ' '.repeat(all.length));

/** A line, and the next ones while a bracket is open or a backslash joins them. */
export function statementAt(lines: readonly string[], line: number): string[] {
  const following = lines.slice(line - 1, line - 1 + LONGEST_STATEMENT);
  let depth = 0;
  const last = following.findIndex((text) => {
    const code = withoutComments(text).replace(STRING, '');
    depth += code.split(/[({[]/).length - code.split(/[)}\]]/).length;
    return depth <= 0 && !code.endsWith('\\');
  });
  return following.slice(0, Math.max(0, last) + 1);
}

/** Of a name that is spelt in none of the ways, such as an alias, the first string is the best guess. */
function findName(statement: readonly string[], spellings: readonly string[]): Mention {
  const code = statement.map(withoutComments);
  for (const lines of [code, statement])
    for (const spelling of spellings) for (const found of mentionsOf(spelling, lines)) return found;
  for (const [index, line] of code.entries())
    for (const { index: start, 0: text } of line.matchAll(STRING))
      return { index, start, end: start + text.length };
  return { index: 0, start: 0, end: 0 };
}

/** A long statement keeps its first line, its last, and the one with the name. */
export function excerptOf(statement: readonly string[], { index, start, end }: Mention): Excerpt {
  const indent = /^[ \t]*/.exec(statement[0] ?? '')![0];
  const dedent = (line: string): string =>
    line.startsWith(indent) ? line.slice(indent.length) : line;
  const isLong = statement.length > MOST_SHOWN;
  const shorten = (lines: readonly string[], keep: (all: string[]) => string[]): string[] => {
    const all = lines.map((line) => clipEnd(dedent(line)));
    return isLong && all.length > 1 ? keep(all) : all;
  };
  const above = shorten(statement.slice(0, index), (all) => [all[0]!, '…']);
  const below = shorten(statement.slice(index + 1), (all) => ['…', all.at(-1)!]);
  const [before, name, after] = clipAround(statement[index] ?? '', start, end);
  return [[...above, dedent(before)].join('\n'), name, [after, ...below].join('\n')];
}

export function siteExcerpt(
  lines: readonly string[],
  line: number,
  spellings: readonly string[],
): Excerpt {
  const statement = statementAt(lines, line);
  return excerptOf(statement, findName(statement, spellings));
}
