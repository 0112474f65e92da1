import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { isFile, isWithin, relativePath } from '../../libs/fixture/index.js';
import { OracleError } from '../../libs/graph/index.js';
import { PACKAGE_ROOT } from '../../libs/runner/index.js';
import { PACKAGE_NAME } from './options.js';

const load = createRequire(import.meta.url);

const OLDEST_NX = 24;
const LOCK_FILES = ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'];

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
  kind: 'locked' | 'local' | 'other';
}

/** Nx refuses to name a package in `externalDependencies` that its lock file does not have. */
export function findInstallation(workspaceRoot: string): Installation {
  const root = realpathSync(workspaceRoot);
  const path = relativePath(root, PACKAGE_ROOT) || '.';
  if (!isWithin(root, PACKAGE_ROOT)) return { path, kind: 'other' };
  if (!path.split('/').includes('node_modules')) return { path, kind: 'local' };
  const entry = new RegExp(`(node_modules/${PACKAGE_NAME}"|^\\s*["']?${PACKAGE_NAME}@)`, 'm');
  const isLocked = LOCK_FILES.map((name) => join(root, name)).some(
    (file) => isFile(file) && entry.test(readFileSync(file, 'utf8')),
  );
  return { path, kind: isLocked ? 'locked' : 'other' };
}

/** By name, Nx would look for a local package's TypeScript and warn that it cannot run it. */
export function executorName({ kind, path }: Installation, executor: string): string {
  const local = path === '.' ? path : `./${path}`;
  return `${kind === 'local' ? local : PACKAGE_NAME}:${executor}`;
}
