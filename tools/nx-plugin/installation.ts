import { realpathSync } from 'node:fs';
import type { NxJsonConfiguration } from '@nx/devkit';
import { isWithin, PACKAGE_NAME, PACKAGE_ROOT, relativePath } from '../../libs/files/index.js';
import { lockedPackages } from './lock-files/locked.js';

export interface Installation {
  /** This package's folder, from the workspace root. */
  path: string;
  /** Whether it is part of the workspace, and not installed in it. */
  isLocal: boolean;
  /** Nx refuses to name a package in `externalDependencies` that the lock file does not have. */
  locked: ReadonlySet<string>;
}

export async function findInstallation(
  workspaceRoot: string,
  nxJson: NxJsonConfiguration,
): Promise<Installation> {
  const root = realpathSync(workspaceRoot);
  const path = relativePath(root, PACKAGE_ROOT) || '.';
  const isLocal = isWithin(root, PACKAGE_ROOT) && !path.split('/').includes('node_modules');
  return { path, isLocal, locked: await lockedPackages(root, nxJson) };
}

/** By name, Nx would look for a local package's TypeScript and warn that it cannot run it. */
export function executorName({ isLocal, path }: Installation, executor: string): string {
  const local = path === '.' ? path : `./${path}`;
  return `${isLocal ? local : PACKAGE_NAME}:${executor}`;
}
