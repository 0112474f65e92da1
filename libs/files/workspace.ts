import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, InputError } from '../model/index.js';
import { foldersUpward, statIfPresent } from './disk.js';
import { isEnvironment, isSkippedFolder, readFolder, type Skips } from './listing.js';

/** Where a fixture is and what it is called. This is known even when its config is bad. */
export interface FixtureLocation {
  root: string;
  workspaceRoot: string;
  name: string;
}

/** The real path of a folder that the user named. */
export function resolveFolder(folder: string): string {
  const stats = statIfPresent(folder);
  if (stats?.isDirectory()) return realpathSync(folder);
  throw new InputError(
    stats ? `${folder}: expected a folder, but it is a file.` : `${folder}: no such folder.`,
  );
}

/** The nearest folder upward with `nx.json`, else with `.git`, else the working directory. */
export function findWorkspaceRoot(folder: string): string {
  const upward = foldersUpward(folder);
  const nearestWith = (name: string): string | undefined =>
    upward.find((candidate) => statIfPresent(join(candidate, name)));
  return nearestWith('nx.json') ?? nearestWith('.git') ?? realpathSync(process.cwd());
}

/** Each of `folders`, and each folder below them, that holds one of the files. */
export function findFoldersWith(
  fileNames: readonly string[],
  folders: readonly string[],
  skips: Skips,
): string[] {
  const found = new Set<string>();
  const visit = (folder: string): void => {
    const entries = readFolder(folder);
    if (entries.some((entry) => fileNames.includes(entry.name))) found.add(folder);
    else if (isEnvironment(skips, entries)) return;
    for (const entry of entries) {
      if (entry.isDirectory() && !isSkippedFolder(skips, entry.name))
        visit(join(folder, entry.name));
    }
  };
  for (const folder of folders) visit(resolveFolder(folder));
  return [...found].sort(compareText);
}
