// A temporary file or folder has its maker in its name, so that a later run can clear a dead one's.
import { readdirSync, readlinkSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../model/index.js';
import { digestValue, isFile } from './disk.js';

/** A folder with a file of this name is for the user to look at. */
export const KEPT_MARK = 'kept';

/** Containers may share a folder and a host name, and still number their processes apart. */
function processSpace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}

let place: string | undefined;
const thisPlace = (): string => (place ??= digestValue([hostname(), processSpace()]).slice(0, 6));

/** To put in the name of anything temporary. */
export const ownerMark = (): string => `oracle-${thisPlace()}-${process.pid}-`;

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

const cleared = new Set<string>();

/** Removes what ended processes left in a folder. It looks once, and never fails. */
export function clearLeftovers(folder: string): void {
  if (cleared.has(folder)) return;
  cleared.add(folder);
  const mark = new RegExp(`[.-]oracle-${thisPlace()}-(\\d+)-\\w+(\\.tmp)?$`);
  try {
    for (const name of readdirSync(folder)) {
      const [, pid] = mark.exec(name) ?? [];
      const path = join(folder, name);
      if (pid && hasEnded(Number(pid)) && !isFile(join(path, KEPT_MARK)))
        rmSync(path, { recursive: true, force: true });
    }
  } catch {
    // It is another user's, or the folder is not there yet.
  }
}
