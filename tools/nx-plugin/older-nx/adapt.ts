import { join } from 'node:path';
import {
  digestValue,
  ignoreOutputs,
  isFolder,
  OUTPUT_FOLDER,
  type FixtureLocation,
} from '../../../libs/files/index.js';
import type { OracleInputs } from '../../../libs/oracle/index.js';
import type { Input } from '../inputs.js';
import { nxCan } from '../../nx-support/version.js';
import { digestReads } from './digests.js';
import type { Watched } from './fingerprint.js';
import { readsOf, withDigests, type Targets } from './targets.js';
import { whyUncached } from '../../nx-support/uncached.js';

export interface Project {
  location: FixtureLocation;
  /** From the workspace root. */
  root: string;
  inputs: OracleInputs;
  /** Its targets as they are for Nx 24. What they read does not depend on the two arguments. */
  targetsWith: (toolchain: Input[], toolFingerprint: string) => Targets;
}

/** What a group of projects needs on an Nx that does not hash ignored files. */
export interface Adaptation {
  watched: Watched;
  /** For the fingerprint's command line. In the stored group, it would make a file for each edit. */
  planned: string;
  adapt(root: string, targets: Targets): Targets;
}

export function adaptGroup(
  workspaceRoot: string,
  version: string,
  projects: readonly Project[],
  isGraphKept: boolean,
): Adaptation {
  // A run that is all cache hits writes nothing else, and needs today's rules too.
  if (isFolder(join(workspaceRoot, OUTPUT_FOLDER))) ignoreOutputs(workspaceRoot);
  const reads = projects.map(({ root, inputs, targetsWith }) =>
    readsOf(root, inputs, targetsWith([], '')),
  );
  const digests = new Map(reads.map((one) => [one.root, digestReads(workspaceRoot, one)]));
  const tasks = reads.map(({ root, targets }) => ({ root, names: Object.keys(targets) }));
  const uncached = isUncached(version, projects[0]!);
  return {
    watched: {
      isUncached: uncached,
      reads: isGraphKept ? reads : [],
      tasks: nxCan(version, 'hashesWithTaskEnv') ? [] : tasks,
    },
    planned: digestValue([...digests.values()]),
    adapt: (root, targets) => withDigests(targets, digests.get(root)!, uncached),
  };
}

/** Such a project shares no fingerprint, since the others would never be cached either. */
export const isUncached = (version: string, { location, targetsWith }: Project): boolean =>
  !nxCan(version, 'hashesIgnoredFiles') &&
  whyUncached(version, location, Object.keys(targetsWith([], ''))) !== undefined;
