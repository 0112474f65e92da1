// A helper is built once for each toolchain, and kept in the cache.
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { clearLeftovers, isFolder, ownerMark, parseCacheFolder } from '../../files/index.js';
import { clearAtEnd, Scratch } from '../../process/index.js';

function makeDraft(parent: string): string | undefined {
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    clearLeftovers(parent);
    return mkdtempSync(join(parent, `draft-${ownerMark()}`));
  } catch {
    return undefined;
  }
}

/**
 * The folder that `build` has filled, now or in an earlier run. It gets its name only when it is
 * whole, so of two tasks that race, each builds and the first one's is used. If the cache cannot be
 * written, the folder is temporary.
 */
export async function buildOnce(
  name: string,
  build: (folder: string) => Promise<void>,
): Promise<string> {
  const parent = join(parseCacheFolder(), 'helpers');
  const folder = join(parent, name);
  if (isFolder(folder)) return folder;
  const draft = makeDraft(parent);
  if (draft === undefined) {
    const { root } = new Scratch();
    await build(root);
    return root;
  }
  const remove = (): void => rmSync(draft, { recursive: true, force: true });
  const stopWatching = clearAtEnd({ folder: draft }, remove);
  try {
    await build(draft);
    renameSync(draft, folder);
  } catch (error) {
    if (!isFolder(folder)) throw error;
  } finally {
    remove();
    stopWatching();
  }
  return folder;
}
