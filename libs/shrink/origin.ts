import { basename } from 'node:path';
import type { Subject } from '../oracle/index.js';
import { askGit, withoutSecrets } from '../process/index.js';
import type { Finding } from './formats/index.js';

/** A path on this machine means nothing to others, so only its last part is kept. */
const publicName = (url: string): string =>
  /^(?!file:)[^/\\]{2,}:/.test(url) ? withoutSecrets(url) : basename(url);

export async function originOf({ config, root, caller }: Subject): Promise<Finding['origin']> {
  if (config.source) {
    const { git: url, commit, root: folder = '.' } = config.source;
    return { repository: publicName(url) + (folder === '.' ? '' : ` (${folder})`), commit };
  }
  const git = (...args: string[]): Promise<string | undefined> =>
    askGit({ ...caller, cwd: root }, ...args);
  // A folder that git does not track is no part of the repository around it.
  const commit =
    (await git('ls-tree', '--name-only', 'HEAD', '.')) && (await git('rev-parse', 'HEAD'));
  if (!commit) return { repository: basename(root) };
  const url =
    (await git('config', '--get', 'remote.origin.url')) ??
    (await git('rev-parse', '--show-toplevel'))!;
  const folder = await git('rev-parse', '--show-prefix');
  return { repository: publicName(url) + (folder ? ` (${folder.slice(0, -1)})` : ''), commit };
}
