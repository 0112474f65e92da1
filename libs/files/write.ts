import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, OracleError } from '../model/index.js';
import { displayPath, statIfPresent } from './disk.js';
import { clearLeftovers, ownerMark } from './leftovers.js';

export class WriteError extends OracleError {
  override name = 'WriteError';
}

/** Runs a change to the disk, and names `path` if the system refuses it. */
export function changeDisk<Result>(path: string, change: () => Result): Result {
  try {
    return change();
  } catch (cause) {
    if (cause instanceof OracleError) throw cause;
    throw new WriteError(
      `${displayPath(path)}: cannot be written (${messageOf(cause)}). Check the free space and the permissions, then run the command again.`,
      { cause },
    );
  }
}

/** Pieces are for a file that may be longer than a string can be. */
export type FileContent = string | Uint8Array | Generator<string>;

function createFile(path: string, content: FileContent): void {
  const descriptor = fs.openSync(path, 'wx');
  try {
    const isWhole = typeof content === 'string' || ArrayBuffer.isView(content);
    for (const piece of isWhole ? [content] : content) fs.writeFileSync(descriptor, piece);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Makes a file appear whole or not at all, in a folder that is there. */
export function putInPlace(path: string, content: FileContent, mode?: number): void {
  const temporary = join(dirname(path), `.${ownerMark()}${randomUUID().slice(0, 8)}.tmp`);
  try {
    createFile(temporary, content);
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** Replaces a file in one step, keeping its mode and any link to it. */
export function writeSafely(path: string, content: FileContent): void {
  changeDisk(path, () => {
    const before = statIfPresent(path);
    const target = before ? fs.realpathSync(path) : path;
    if (!before) fs.mkdirSync(dirname(target), { recursive: true });
    clearLeftovers(dirname(target));
    putInPlace(target, content, before?.mode);
  });
}
