import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import {
  changeDisk,
  clearLeftovers,
  displayPath,
  findWorkspaceRoot,
  foldersUpward,
  isFolder,
  isWithin,
  ownerMark,
  readFolder,
  statIfPresent,
  writeSafely,
} from '../files/index.js';
import { InputError } from '../model/index.js';
import type { Subject } from '../oracle/index.js';

/** Where a fixture will go. It must hold nothing, and must not be in the corpus. */
export function checkDestination(
  out: string,
  corpus: Subject,
): { root: string; workspaceRoot: string } {
  const existing = foldersUpward(resolve(out)).find((folder) => statIfPresent(folder))!;
  const root = join(realpathSync(existing), relative(existing, resolve(out)));
  if (!isFolder(existing) || (isFolder(root) && readFolder(root).length > 0)) {
    throw new InputError(
      `${displayPath(existing)} is there already and is not an empty folder. Give --out a new one.`,
    );
  }
  if (isWithin(corpus.sourceRoot, root)) {
    throw new InputError(
      `${displayPath(root)} is inside the corpus, which is never changed. Give --out a folder outside it.`,
    );
  }
  return { root, workspaceRoot: findWorkspaceRoot(realpathSync(existing)) };
}

/** The folder appears whole or not at all. */
export function writeFolder(root: string, files: ReadonlyMap<string, string | Buffer>): void {
  changeDisk(root, () => {
    mkdirSync(dirname(root), { recursive: true });
    clearLeftovers(dirname(root));
    const temporary = mkdtempSync(join(dirname(root), `.${ownerMark()}`));
    try {
      for (const [file, content] of files) writeSafely(join(temporary, file), content);
      chmodSync(temporary, 0o755);
      if (isFolder(root)) rmdirSync(root);
      renameSync(temporary, root);
    } finally {
      rmSync(temporary, { recursive: true, force: true });
    }
  });
}
