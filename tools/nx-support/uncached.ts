import { relativePath, type FixtureLocation } from '../../libs/files/index.js';
import { taskEnvFiles } from './env-files.js';
import { nxCan } from './version.js';

/** Why this version of Nx could serve a stale result of a project, so that none is cached. */
export function whyUncached(
  version: string,
  { root, workspaceRoot, name }: FixtureLocation,
  targets: readonly string[],
): string | undefined {
  if (!nxCan(version, 'escapesOutputs') && /[\\*?[\]{}()!]/.test(name))
    return `Nx ${version} cannot store the outputs of a project called "${name}". Give it a name with none of \\*?[]{}()!, or upgrade Nx.`;
  if (nxCan(version, 'hashesWithTaskEnv')) return undefined;
  const [file] = taskEnvFiles(workspaceRoot, relativePath(workspaceRoot, root) || '.', targets);
  return (
    file &&
    `Nx ${version} does not hash a task with the variables of ${file}. Set them in the shell, or upgrade Nx.`
  );
}
