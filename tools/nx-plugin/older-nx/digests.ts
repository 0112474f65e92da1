// Before version 24, Nx hashes no file that git or .nxignore ignores. This hashes them in its place.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import picomatch from 'picomatch';
import {
  digestBytes,
  digestValue,
  isFile,
  listFolder,
  readBytes,
  type Skips,
} from '../../../libs/files/index.js';
import { remember } from '../../../libs/model/index.js';

/** The files that one target reads. Nothing here depends on what Nx ignores. */
export interface ReadFiles {
  /** From the workspace root, present or not. */
  named: string[];
  /** From the project's folder. */
  globs: string[];
  negated: string[];
}

/** What the cached targets of one project read. */
export interface ProjectReads {
  /** From the workspace root. */
  root: string;
  skips: Skips;
  /** Those that none of the targets looks into. */
  environments: string[];
  targets: Record<string, ReadFiles>;
}

/** Each file's place on the disk, by its path from the project's folder. */
function listProject(folder: string, { skips, environments }: ProjectReads): Map<string, string> {
  const files = new Map<string, string>();
  const add = (prefix: string, path: string): void => {
    const listing = listFolder(path, skips);
    for (const file of listing.files) files.set(prefix + file, listing.locate(file));
    // A folder that is read in two languages may be an environment in only one.
    for (const inner of listing.environments.filter((one) => !environments.includes(prefix + one)))
      add(`${prefix}${inner}/`, listing.locate(inner));
  };
  add('', folder);
  return files;
}

/** A digest for each target. It never throws: what cannot be read fails the task, if that needs it. */
export function digestReads(workspaceRoot: string, reads: ProjectReads): Record<string, string> {
  const digests = new Map<string, string>();
  const digestAt = (path: string): string =>
    remember(digests, path, () => {
      try {
        return isFile(path) ? digestBytes(readBytes(path)) : 'absent';
      } catch {
        return 'unreadable';
      }
    });
  let listed: Map<string, string> | undefined;
  const matching = ({ globs, negated }: ReadFiles): string[][] => {
    if (globs.length === 0) return [];
    listed ??= listProject(join(workspaceRoot, reads.root), reads);
    const matches = picomatch(globs, { dot: true, windows: false, flags: 's', ignore: negated });
    return [...listed].filter(([file]) => matches(file)).map(([file, at]) => [file, digestAt(at)]);
  };
  const digestOf = (files: ReadFiles): string => {
    const named = files.named.map((file) => [file, digestAt(join(workspaceRoot, file))]);
    try {
      return digestValue([named, matching(files)]);
    } catch {
      return randomUUID();
    }
  };
  return Object.fromEntries(
    Object.entries(reads.targets).map(([name, files]) => [name, digestOf(files)]),
  );
}
