import type { FileFacts } from '../../language/bridge/index.js';
import { remember } from '../../model/index.js';

/** What a file offers to others. The helper gives one for every file, ahead of any facts. */
export interface Header extends Pick<FileFacts, 'problems'> {
  header: string;
  package: string;
  /** The folder that its package starts in, between slashes. */
  root: string;
  /** The simple names of its top-level classes. */
  types: string[];
  /** The names of the fields, methods and inner classes that another file could use. */
  members: string[];
  module: string | null;
}

export const classesOf = (one: Header): string[] =>
  one.types.map((type) => (one.package ? `${one.package}.${type}` : type));

/** The files that have each key. */
export function filesBy(
  headers: readonly Header[],
  keysOf: (one: Header) => readonly string[],
): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const one of headers)
    for (const key of new Set(keysOf(one))) remember(files, key, () => []).push(one.header);
  return files;
}
