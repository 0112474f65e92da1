import { randomUUID } from 'node:crypto';
import { digestValue } from '../../../libs/files/index.js';
import { taskEnvFiles } from '../../nx-support/env-files.js';
import { digestReads, type ProjectReads } from './digests.js';

/** What the fingerprint must watch, since an older Nx does not. */
export interface Watched {
  /** `targetDefaults` may turn the cache on again. */
  isUncached: boolean;
  /** Nx's daemon keeps the digests in its graph when only ignored files change. */
  reads: ProjectReads[];
  /** The projects and their targets, if a new `.env` file would choose a toolchain unseen. */
  tasks: { root: string; names: string[] }[];
}

/** What to add to the fingerprint. `planned` is a digest of the digests that the graph holds. */
export function watchedAnswer(
  workspaceRoot: string,
  { isUncached, reads, tasks }: Watched,
  planned: string | undefined,
): string {
  const hasVariables = tasks.some(
    ({ root, names }) => taskEnvFiles(workspaceRoot, root, names).length > 0,
  );
  // No stored result has these words.
  if (isUncached || hasVariables) return `\n${randomUUID()}`;
  const now = digestValue(reads.map((one) => digestReads(workspaceRoot, one)));
  return reads.length === 0 || now === planned ? '' : `\n${now}`;
}
