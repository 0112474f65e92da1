import { join } from 'node:path';
import { appendLines, PACKAGE_ROOT, readTextFile, writeSafely } from '../files/index.js';
import { InputError, shellWord } from '../model/index.js';
import { askGit, type Caller } from '../process/index.js';
import { MERGE_KINDS } from './table.js';

const DRIVER = 'fixture-oracle';

const MERGE_ATTRIBUTES = MERGE_KINDS.map(({ pattern }) => `${pattern} merge=${DRIVER}`);

/** git runs this in a shell, and quotes the path itself. */
function driverCommand(): string {
  const script = join(PACKAGE_ROOT, 'dist/cli.js').replaceAll('\\', '/');
  return `node ${shellWord(script).replaceAll('%', '%%')} merge-driver -- %O %A %B %P %L`;
}

/** Sets up `.gitattributes` and the clone's own config, and gives the top of the repository. */
export async function installMergeDriver(caller: Caller): Promise<string> {
  const top = await askGit(caller, 'rev-parse', '--show-toplevel');
  if (!top) throw new InputError('This is not a git working tree, or git is not on the PATH.');
  const settings = {
    name: 'Merges oracle files by row',
    driver: driverCommand(),
    // With several common ancestors, a base that holds conflict markers would not parse.
    recursive: 'binary',
  };
  for (const [key, value] of Object.entries(settings)) {
    const done = await askGit(
      caller,
      'config',
      '--local',
      '--replace-all',
      `merge.${DRIVER}.${key}`,
      value,
    );
    if (done === undefined) throw new InputError("git could not write this clone's config.");
  }
  const path = join(top, '.gitattributes');
  const before = readTextFile(path) ?? '';
  const after = appendLines(before, MERGE_ATTRIBUTES);
  if (after !== before) writeSafely(path, after);
  return top;
}

/** One line on the driver in this clone, for `doctor`. */
export async function describeMergeDriver(caller: Caller): Promise<string> {
  const top = await askGit(caller, 'rev-parse', '--show-toplevel');
  if (!top) return 'not used (this is not a git working tree)';
  const attributes = readTextFile(join(top, '.gitattributes')) ?? '';
  const command = await askGit(caller, 'config', '--get', `merge.${DRIVER}.driver`);
  if (command === driverCommand() && appendLines(attributes, MERGE_ATTRIBUTES) === attributes)
    return 'the merge driver is installed';
  const state = command ? 'the merge driver is out of date' : 'this clone lacks the merge driver';
  return `${state}; run: fixture-oracle merge-driver install`;
}
