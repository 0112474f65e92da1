import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type * as z from 'zod';
import { InputError, validate } from '../model/index.js';
import { displayPath, isFile, isFolder, readBytes } from './disk.js';
import type { FixtureLocation } from './workspace.js';
import { changeDisk, putInPlace, writeSafely, type FileContent } from './write.js';

export const OUTPUT_FOLDER = '.oracle';

/** A target's name may hold a colon, which a folder's name cannot on Windows. */
export const targetFolderName = (target: string): string => target.replaceAll(':', '-');

export function outputFolder({ workspaceRoot, name }: FixtureLocation, target: string): string {
  return join(workspaceRoot, OUTPUT_FOLDER, name, targetFolderName(target));
}

// For git, the first line settles it. Some versions of Nx apply these rules to the files of
// an output, and take an output with no files to be up to date.
const IGNORE_RULES = '/*\n!/*/**\n';
const RELEASED_RULES = '*\n';

/** Makes git ignore the output folder, also in a workspace whose `.gitignore` does not name it. */
export function ignoreOutputs(workspaceRoot: string): void {
  const path = join(workspaceRoot, OUTPUT_FOLDER, '.gitignore');
  if (!isFile(path) || readBytes(path).toString() === RELEASED_RULES)
    writeSafely(path, IGNORE_RULES);
}

/** Leaves exactly `files` in a target's folder, so that nothing old can pass for a new result. */
export function writeOutputs(
  location: FixtureLocation,
  target: string,
  files: Readonly<Record<string, FileContent>>,
): void {
  const folder = outputFolder(location, target);
  changeDisk(folder, () => {
    for (const name of isFolder(folder) ? readdirSync(folder) : []) {
      rmSync(join(folder, name), { recursive: true, force: true });
    }
  });
  const entries = Object.entries(files);
  if (entries.length > 0) ignoreOutputs(location.workspaceRoot);
  let made: string | undefined;
  for (const [name, content] of entries) {
    const path = join(folder, name);
    changeDisk(path, () => {
      if (dirname(path) !== made) mkdirSync((made = dirname(path)), { recursive: true });
      putInPlace(path, content);
    });
  }
}

/** Reads a file that a target wrote. */
export function readOutput<Schema extends z.ZodType>(
  schema: Schema,
  path: string,
): z.output<Schema> {
  const label = displayPath(path);
  try {
    return validate(schema, JSON.parse(readBytes(path).toString()), () => label);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new InputError(`${label}: the file is damaged. Delete it and run its target again.`, {
      cause,
    });
  }
}
