import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { NxJsonConfiguration } from '@nx/devkit';
import { isWithin, PACKAGE_NAME, PACKAGE_ROOT, relativePath } from '../../libs/files/index.js';
import { OracleError } from '../../libs/model/index.js';
import { lockedPackages } from './lock-files/locked.js';

const load = createRequire(import.meta.url);

const OLDEST_NX = 24;

/** Loads a module of the workspace's own Nx, which this package does not depend on. */
export function requireNx<Module>(workspaceRoot: string, name: string): Module {
  const paths = [workspaceRoot, join(workspaceRoot, '.nx/installation'), PACKAGE_ROOT];
  return load(load.resolve(`nx/${name}`, { paths })) as Module;
}

export function refuseOldNx(workspaceRoot: string): void {
  const { version } = requireNx<{ version: string }>(workspaceRoot, 'package.json');
  if (Number.parseInt(version) >= OLDEST_NX) return;
  throw new OracleError(
    `${PACKAGE_NAME} needs Nx ${OLDEST_NX} or later, and this workspace has Nx ${version}. Older versions do not hash files that git ignores, so they could serve a stale graph. Run "nx migrate latest", or use the command "fixture-oracle", which needs no Nx.`,
  );
}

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
