import type { Caller } from './caller.js';
import { runChild } from './child.js';
import { findCommands } from './commands.js';

/** What a quick git command prints, or `undefined` if it fails or git is not installed. */
export async function askGit(
  { cwd, environment }: Caller,
  ...args: string[]
): Promise<string | undefined> {
  const [file] = findCommands('git', environment);
  const result = file
    ? await runChild({ file, args, cwd, environment }, { timeoutSeconds: 60 })
    : undefined;
  return result?.exitCode === 0 ? result.stdout.toString().trim() : undefined;
}
