// Reading and writing a file of reviewed facts, for `update`.
import { basename } from 'node:path';
import { ConflictMarkerError, isFile, readBytes, writeSafely } from '../files/index.js';

/** A conflicted file counts as missing, and gives a warning. Any other fault in it is thrown. */
export function readUnlessConflicted<Facts>(
  path: string,
  read: () => Facts | undefined,
): { expected?: Facts; warnings: string[] } {
  try {
    return { expected: read(), warnings: [] };
  } catch (error) {
    if (!(error instanceof ConflictMarkerError)) throw error;
    return { warnings: [`${basename(path)} had git conflict markers, and is written anew.`] };
  }
}

/** It says whether the file had to be written. */
export function writeIfChanged(path: string, text: string): boolean {
  const isChanged = !isFile(path) || readBytes(path).toString() !== text;
  if (isChanged) writeSafely(path, text);
  return isChanged;
}
