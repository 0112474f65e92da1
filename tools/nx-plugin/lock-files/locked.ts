import { join } from 'node:path';
import type { NxJsonConfiguration } from '@nx/devkit';
import { decodeLeniently, displayPath, isFile, readBytes } from '../../../libs/files/index.js';
import { InputError, messageOf } from '../../../libs/model/index.js';
import { LOCK_FORMATS } from './formats.js';

/** Bun's older lock file. Nx prefers it to those of other managers, and only Bun can read it. */
const BINARY_LOCK = 'bun.lockb';

/** The packages that Nx knows from the lock file. It refuses any other in `externalDependencies`. */
export async function lockedPackages(
  workspaceRoot: string,
  { cli, pluginsConfig }: NxJsonConfiguration,
): Promise<Set<string>> {
  const { analyzeLockfile } = (pluginsConfig?.['@nx/js'] ?? {}) as { analyzeLockfile?: boolean };
  const isThere = (name: string): boolean => isFile(join(workspaceRoot, name));
  const manager = cli?.packageManager ?? (isThere(BINARY_LOCK) ? 'bun' : undefined);
  const format = (manager ? [LOCK_FORMATS[manager]] : Object.values(LOCK_FORMATS)).find(
    ({ fileName }) => isThere(fileName),
  );
  if (!format || analyzeLockfile === false) return new Set();
  const path = join(workspaceRoot, format.fileName);
  try {
    return new Set(await format.packagesIn(decodeLeniently(readBytes(path))));
  } catch (cause) {
    throw new InputError(
      `${displayPath(path)}: the lock file cannot be read (${messageOf(cause).split('\n')[0]}). Install again to mend it.`,
      { cause },
    );
  }
}
