import type { FixtureData } from './data.js';

const fold = (text: string): string => text.normalize('NFC').toLowerCase();

/** A file's path, and its name as a module. */
export const fileWords = (file: string): string =>
  fold(`${file} ${file.replace(/\.\w+$/, '').replaceAll('/', '.')}`);

/**
 * The words of a search. A path may start at `./`, at the workspace or at the root of the disk.
 * A position after it, such as `:75:8`, is a word of its own.
 */
export function wordsOf(query = '', fixture?: FixtureData): string[] {
  const starts = (fixture ? [fixture.workspace, fixture.path] : []).map(
    (folder) => `${fold(folder).replaceAll('\\', '/')}/`,
  );
  return fold(query)
    .replaceAll('\\', '/')
    .split(/[\s→]+|(?<!:\d+)(?=:\d+(?::\d+)?(?:\s|$))/)
    .map((word) => word.replace(/^["']|["']$/g, '').replace(/^(\.\.?\/)+/, ''))
    .map((word) =>
      starts.reduce(
        (rest, start) => (rest.startsWith(start) ? rest.slice(start.length) : rest),
        word,
      ),
    )
    .filter(Boolean);
}

/** The words that a text lacks. */
export function lacking(words: readonly string[], text: string): string[] {
  const folded = words.length > 0 ? fold(text) : '';
  return words.filter((word) => !folded.includes(word));
}

export const hasAll = (words: readonly string[], text: string): boolean =>
  lacking(words, text).length === 0;
