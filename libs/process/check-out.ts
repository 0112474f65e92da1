import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { changeDisk, writeSafely } from '../files/index.js';
import { OracleError } from '../model/index.js';
import type { Environment } from './caller.js';
import { describeEnding, quoteOutput, runChild, type Completion } from './child.js';
import { findCommands } from './commands.js';
import { ChildError } from './errors.js';

const TIMEOUT_SECONDS = 3600;

// In a commit hook these point git at the user's own repository.
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_\w+)$/;

// The files must be the commit's own bytes, and no filter that the source names may run.
const NO_CONVERSION = '* -text -eol -filter -ident -working-tree-encoding\n';

// None of the user's settings may change which files there are.
const FIXED_SETTINGS = [
  'core.fsmonitor=false',
  'core.symlinks=false',
  'core.sparseCheckout=false',
  'core.longpaths=true',
  'core.useReplaceRefs=false',
  'protocol.ext.allow=never',
  'gc.auto=0',
  'maintenance.auto=false',
];

/** git has written each link as a file. On Windows, a junction is the link that needs no privilege. */
function makeLinks(folder: string, index: Buffer): void {
  for (const entry of index.toString().split('\0')) {
    if (!entry.startsWith('120000 ')) continue;
    const path = join(folder, entry.slice(entry.indexOf('\t') + 1));
    const target = readFileSync(path, 'utf8');
    rmSync(path);
    symlinkSync(target, path, 'junction');
  }
}

/** A URL for a message, without its password. */
export const withoutSecrets = (text: string): string => text.replace(/(\/\/)[^/@\s]+@/g, '$1');

/** Puts the files of one commit in `folder`. This is the only code that reaches a remote source. */
export async function checkOut(
  folder: string,
  url: string,
  commit: string,
  given: Environment,
): Promise<void> {
  const [file] = findCommands('git', given);
  if (!file)
    throw new OracleError('git was not found on the PATH. Install it to fetch a pinned source.');
  const kept = Object.entries(given).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const environment = { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: '0' };
  const settings = [`core.hooksPath=${join(folder, 'no-hooks')}`, ...FIXED_SETTINGS];
  const git = (...args: string[]): Promise<Completion> =>
    runChild(
      {
        file,
        args: [...settings.flatMap((one) => ['-c', one]), ...args],
        cwd: folder,
        environment,
      },
      { timeoutSeconds: TIMEOUT_SECONDS },
    );
  const must = async (...args: string[]): Promise<Buffer> => {
    const result = await git(...args);
    if (result.exitCode === 0) return result.stdout;
    const fault = result.timedOut ? `took more than ${TIMEOUT_SECONDS} s` : describeEnding(result);
    throw new ChildError(
      withoutSecrets(`git ${fault} while getting ${url}.${quoteOutput(result.stderr)}`),
    );
  };

  await must(
    'init',
    '--quiet',
    '--template=',
    `--object-format=${commit.length === 64 ? 'sha256' : 'sha1'}`,
  );
  writeSafely(join(folder, '.git/info/attributes'), NO_CONVERSION);
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules'];
  // Not every server gives out a commit by its id.
  if ((await git(...fetch, '--depth=1', '--', url, commit)).exitCode !== 0) {
    await must(...fetch, '--', url, '+refs/*:refs/fetched/*');
  }
  // The id of an annotated tag is as fixed as that of its commit.
  const found = await git('rev-parse', '--verify', '--quiet', `${commit}^{commit}`);
  if (found.exitCode !== 0) {
    throw new OracleError(
      withoutSecrets(`${url} has no commit ${commit}. Check "source" in oracle.config.json.`),
    );
  }
  await must('read-tree', '--reset', '-u', '--no-recurse-submodules', commit);
  const index = await must('ls-files', '--stage', '-z');
  changeDisk(folder, () => makeLinks(folder, index));
}
