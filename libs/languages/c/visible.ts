// Which files the compiler may read. Each must be hashed, so they are known before it runs.
import { posix } from 'node:path';
import { readBytes } from '../../files/index.js';
import { fitsSizeLimit, hasExtension } from '../../language/index.js';
import { closure, groupBy, normalizePath } from '../../model/index.js';
import { FRAGMENTS } from './places.js';
import type { CSources } from './settings.js';

const INCLUDE = /#[ \t]*(?:include|include_next|import|embed)[ \t]*["<]([^">\r\n]+)/g;

/** The last part of each name that a file may include. It errs on the side of too many. */
export function includedNames(sources: CSources, file: string): string[] {
  if (!fitsSizeLimit(sources, file)) return [];
  const text = readBytes(sources.listing.locate(file)).toString();
  return [...text.matchAll(INCLUDE)].map(([, name]) => posix.basename(normalizePath(name!)));
}

const isHashedByName = (file: string, extensions: readonly string[]): boolean =>
  hasExtension(file, extensions) || hasExtension(file, FRAGMENTS);

export function visibleFiles(sources: CSources, extensions: readonly string[]): string[] {
  const parts = groupBy(sources.listing.files, (file) => isHashedByName(file, extensions));
  const others = groupBy(parts.get(false) ?? [], (file) => posix.basename(file));
  const reached = closure(parts.get(true) ?? [], (file) =>
    others.size > 0 ? includedNames(sources, file).flatMap((name) => others.get(name) ?? []) : [],
  );
  return [...reached].filter((file) => fitsSizeLimit(sources, file));
}

/** Those that count only since an `#include` has their name, such as `table.txt`. */
export const includedOthers = (sources: CSources, extensions: readonly string[]): string[] =>
  visibleFiles(sources, extensions).filter((file) => !isHashedByName(file, extensions));
