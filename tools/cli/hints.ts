// The commands that we print must run as they stand, in the folder where this one ran.
import { displayPath, isFolder, readFolder, statIfPresent } from '../../libs/files/index.js';
import { pathWord, shellWord } from '../../libs/model/index.js';
import type { CommonOptions } from './options.js';

/** A folder as an argument. */
export const folderWord = (root: string): string => pathWord(displayPath(root));

/** A command of ours, with the options of this run that its result depends on. */
export const hint = (words: string, { python }: CommonOptions): string =>
  `fixture-oracle ${words}${python === undefined ? '' : ` --python ${shellWord(python)}`}`;

export const canTakeFixture = (path: string): boolean =>
  isFolder(path) ? readFolder(path).length === 0 : !statIfPresent(path);

/** `path`, or else the first of `path-2`, `path-3` and so on that is free. */
export function freeFolder(path: string, isFree = canTakeFixture): string {
  let candidate = path;
  for (let number = 2; !isFree(candidate); number += 1) candidate = `${path}-${number}`;
  return candidate;
}
