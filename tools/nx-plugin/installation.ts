import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import {
  isFile,
  isWithin,
  PACKAGE_NAME,
  PACKAGE_ROOT,
  relativePath,
} from '../../libs/files/index.js';
import { OracleError, remember } from '../../libs/model/index.js';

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
  /** Whether it is part of the workspace, and not installed in it. */
  isLocal: boolean;
  /** Nx refuses to name a package in `externalDependencies` that the lock file does not have. */
  isLocked: (name: string) => boolean;
}

export function findInstallation(workspaceRoot: string): Installation {
  const root = realpathSync(workspaceRoot);
  const path = relativePath(root, PACKAGE_ROOT) || '.';
  const lockFile = LOCK_FILES.map((name) => join(root, name)).find(isFile);
  const lock = lockFile ? readFileSync(lockFile, 'utf8') : '';
  const answers = new Map<string, boolean>();
  const isLocked = (name: string): boolean =>
    remember(answers, name, () => {
      const escaped = name.replace(/\W/g, '\\$&');
      // A link to a folder of the workspace has no version, and is no package to Nx.
      const entry = `"node_modules/${escaped}": \\{\\s*("name".*\\s*)?"version"|^\\s*["']?${escaped}@(?!workspace:|link:)`;
      return new RegExp(entry, 'm').test(lock);
    });
  const isLocal = isWithin(root, PACKAGE_ROOT) && !path.split('/').includes('node_modules');
  return { path, isLocal, isLocked };
}

/** By name, Nx would look for a local package's TypeScript and warn that it cannot run it. */
export function executorName({ isLocal, path }: Installation, executor: string): string {
  const local = path === '.' ? path : `./${path}`;
  return `${isLocal ? local : PACKAGE_NAME}:${executor}`;
}
