import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { compileGlobs, InputError, normalizePath } from '../model/index.js';
import { digestBytes, digestValue, isFile, isFolder, readBytes } from './disk.js';
import { DEFAULT_MOST_FILES, listFolder, type Skips } from './listing.js';

/** A program follows links when it loads its files, so here they are followed too. */
function filesUnder(root: string, base: string, skips: Skips, seen: Set<string>): string[] {
  const folder = join(root, base);
  if (!isFolder(folder)) return isFile(folder) ? [base] : [];
  if (seen.has(realpathSync(folder))) return [];
  seen.add(realpathSync(folder));
  const { files, links } = listFolder(folder, skips, DEFAULT_MOST_FILES);
  const whole = (path: string): string => normalizePath(`./${base}/${path}`);
  return [
    ...files.map(whole),
    ...links
      .filter((link) => !link.endsWith('node_modules'))
      .flatMap((link) => filesUnder(root, whole(link), skips, seen)),
  ];
}

/** The files of a user's `inputs`. A glob with none is an error, since it would hash nothing. */
export function expandInputs(
  globs: readonly string[],
  root: string,
  skips: Skips,
  place: string,
): string[] {
  const found = globs
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => {
      const isPath = isFile(join(root, glob)) || isFolder(join(root, glob));
      const files = filesUnder(
        root,
        isPath ? glob : picomatch.scan(glob).base,
        skips,
        new Set(),
      ).filter(compileGlobs([glob]));
      if (files.length > 0) return files;
      throw new InputError(`${place}: "${glob}" matches no file in the workspace.`);
    });
  return found.filter(compileGlobs(globs));
}

export function digestFiles(root: string, files: readonly string[]): string {
  return digestValue(files.map((file) => [file, digestBytes(readBytes(join(root, file)))]));
}
