import { hash } from 'node:crypto';
import { readFileSync, statSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import stringify from 'fast-json-stable-stringify';
import { InputError, messageOf } from '../model/index.js';

/** Follows links. A path through a file, or one that cannot be read, is absent. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statIfPresent(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statIfPresent(path)?.isDirectory() ?? false;

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    throw new InputError(`${displayPath(path)}: cannot be read (${messageOf(cause)}).`, { cause });
  }
}

export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/');
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A path for a message: relative to `from` where it is inside it. */
export function displayPath(path: string, from = process.cwd()): string {
  return isWithin(from, path) ? relativePath(from, path) || '.' : path;
}

/** `folder` and those above it, nearest first, ending at `top` or else at the disk's root. */
export function foldersUpward(folder: string, top?: string): string[] {
  if (top !== undefined && !isWithin(top, folder)) return [folder];
  const parent = dirname(folder);
  return folder === top || parent === folder ? [folder] : [folder, ...foldersUpward(parent, top)];
}

export function digestBytes(bytes: Uint8Array | string): string {
  return hash('sha256', bytes);
}

/** The same for equal values, whatever the order of their keys. */
export function digestValue(value: unknown): string {
  return digestBytes(stringify(value)).slice(0, 32);
}

export const isSameValue = (left: unknown, right: unknown): boolean =>
  digestValue(left ?? null) === digestValue(right ?? null);
