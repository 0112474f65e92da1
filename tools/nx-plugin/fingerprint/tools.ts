import { join } from 'node:path';
import { AbsentError } from '../../../libs/model/index.js';
import { openSubject, withOracle } from '../../../libs/oracle/index.js';
import type { Caller } from '../../../libs/process/index.js';
import { identifyTool, readTools, runsOn } from '../../../libs/score/index.js';
import type { FingerprintGroup } from './group.js';

/** What the fingerprint of `oracle-score` prints. Any fixture of a group gives the same answer. */
export async function toolsAnswer({ members }: FingerprintGroup, caller: Caller): Promise<string> {
  const workspaceRoot = caller.cwd;
  try {
    const subject = await openSubject(
      { root: join(workspaceRoot, members[0]!.root), workspaceRoot, name: '' },
      caller,
    );
    const tools = (await readTools(workspaceRoot)).filter((tool) =>
      runsOn(tool, subject.language.name),
    );
    const lines = await withOracle({ cache: false }, (oracle) =>
      Promise.all(tools.map((tool) => identifyTool(tool, oracle, subject))),
    );
    return lines.join('\n');
  } catch (error) {
    // The other fingerprint tells a skip from a run.
    if (error instanceof AbsentError) return 'absent';
    throw error;
  }
}
