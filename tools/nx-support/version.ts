// Which Nx a workspace has, and what that version can do.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import isAtLeast from 'semver/functions/gte.js';
import { PACKAGE_NAME, PACKAGE_ROOT } from '../../libs/files/index.js';
import { codeOf, OracleError } from '../../libs/model/index.js';

const load = createRequire(import.meta.url);

const OLDEST = 21;

/** The first release that is known to have each. A preview of that release counts as an older one. */
const SINCE = {
  /** The fingerprint gets the variables of a task's own `.env` files. */
  hashesWithTaskEnv: '22.7.0',
  /** `"..."` in a list of inputs stands for the inferred ones. */
  spreadsInputs: '23.0.0',
  /** A backslash in an output's path makes the next sign plain. */
  escapesOutputs: '23.3.3',
  /** `includeIgnored` in an input. */
  hashesIgnoredFiles: '24.0.0',
  /** `nx affected` selects a task by its inputs and the tasks that it depends on. */
  affectsByInputs: '24.1.1',
};

/** Loads a module of the workspace's own Nx, which this package does not install. */
export function requireNx<Module>(
  workspaceRoot: string,
  name: string,
  orFrom = [PACKAGE_ROOT],
): Module {
  const paths = [workspaceRoot, join(workspaceRoot, '.nx/installation'), ...orFrom];
  return load(load.resolve(`nx/${name}`, { paths })) as Module;
}

export const nxVersion = (workspaceRoot: string): string =>
  requireNx<{ version: string }>(workspaceRoot, 'package.json').version;

/** For a command, which may run where there is no Nx. */
export function installedNx(workspaceRoot: string): string | undefined {
  try {
    return requireNx<{ version: string }>(workspaceRoot, 'package.json', []).version;
  } catch (error) {
    if (codeOf(error) === 'MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}

export const nxCan = (version: string, ability: keyof typeof SINCE): boolean =>
  isAtLeast(version, SINCE[ability]);

/** Why the plugin cannot work with this version, if it cannot. */
export function faultOfNx(version: string): string | undefined {
  if (Number.parseInt(version) >= OLDEST) return undefined;
  return `${PACKAGE_NAME} needs Nx ${OLDEST} or later, and this workspace has Nx ${version}. Run "nx migrate latest", or use the command "fixture-oracle", which needs no Nx.`;
}

/** The workspace's version of Nx. It throws if that is too old. */
export function supportedNx(workspaceRoot: string): string {
  const version = nxVersion(workspaceRoot);
  const fault = faultOfNx(version);
  if (fault) throw new OracleError(fault);
  return version;
}
