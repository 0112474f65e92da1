import { readdirSync } from 'node:fs';
import { posix, resolve } from 'node:path';

const isNamedFor = (file: string, name: string): boolean =>
  [`.env.${name}`, `.env.${name}.local`, `.${name}.env`, `.${name}.local.env`].includes(file);

/** Nx loads these from the workspace root as it starts, and so for every task. */
const PLAIN = ['.env', '.env.local', '.local.env'];

/**
 * The files of variables that Nx loads for a project's tasks alone, from the workspace root.
 * `names` are those of the targets and configurations.
 */
export function taskEnvFiles(
  workspaceRoot: string,
  projectRoot: string,
  names: readonly string[],
): string[] {
  return [...new Set(['.', projectRoot])].flatMap((folder) =>
    readdirSync(resolve(workspaceRoot, folder), { withFileTypes: true })
      // A folder called .env is a virtual environment.
      .filter((entry) => !entry.isDirectory())
      .filter(
        ({ name: file }) =>
          (folder !== '.' && PLAIN.includes(file)) || names.some((name) => isNamedFor(file, name)),
      )
      .map(({ name }) => posix.join(folder, name)),
  );
}
