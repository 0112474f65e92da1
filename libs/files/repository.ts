import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { remember, type RepositoryPaths } from '../model/index.js';
import { foldersUpward, isFile, isWithin, relativePath, statIfPresent } from './disk.js';
import { findExactFile } from './listing.js';
import type { FixtureLocation } from './workspace.js';

/** In a worktree or a submodule, `.git` is a file. */
const repositoryAround = (folder: string): string | undefined =>
  foldersUpward(folder).find((one) => statIfPresent(join(one, '.git')));

/**
 * A folder's path from the root of its git repository, or with none from the workspace's. Of nested
 * repositories it is the one that `cwd` is in, or else the one that the workspace is in.
 */
export function pathInRepository(
  location: Pick<FixtureLocation, 'root' | 'workspaceRoot'>,
  cwd = location.workspaceRoot,
): string {
  const [root, workspaceRoot] = [realpathSync(location.root), realpathSync(location.workspaceRoot)];
  const top = [realpathSync(cwd), workspaceRoot]
    .map(repositoryAround)
    .find((one) => one !== undefined && isWithin(one, root));
  return relativePath(top ?? workspaceRoot, root);
}

/** A graph's names are in NFC, and the disk's may not be. */
function spellOnDisk(root: string, file: string): string | undefined {
  if (isFile(join(root, file))) return file;
  if (file === file.normalize('NFD')) return undefined;
  const found = findExactFile(root, file);
  return found && relativePath(root, found);
}

export function repositoryPaths(
  location: FixtureLocation,
  homeFile: string,
  cwd?: string,
): RepositoryPaths {
  const { root } = location;
  const folder = pathInRepository(location, cwd);
  const known = new Map<string, { path?: string }>();
  const find = (file: string): { path?: string } => {
    const spelled = isWithin(root, join(root, file)) ? spellOnDisk(root, file) : undefined;
    return { path: spelled && posix.join(folder, spelled) };
  };
  return {
    home: posix.join(folder, homeFile),
    locate: (file) => remember(known, file, () => find(file)).path,
  };
}
