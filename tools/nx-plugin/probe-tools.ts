import { join } from 'node:path';
import { openSubject, withOracle } from '../../libs/oracle/index.js';
import { AbsentError, type Caller } from '../../libs/runner/index.js';
import { identifyTool, readTools, runsOn } from '../../libs/score/index.js';
import type { ProbeGroup } from './probe-group.js';

/** What the probe of `oracle-score` prints. Any fixture of a group gives the same answer. */
export async function toolsAnswer({ members }: ProbeGroup, caller: Caller): Promise<string> {
  const workspaceRoot = caller.cwd;
  try {
    const subject = openSubject(
      { root: join(workspaceRoot, members[0]!.root), workspaceRoot, name: '' },
      caller,
    );
    const tools = readTools(workspaceRoot).filter((tool) => runsOn(tool, subject.language.name));
    const lines = await withOracle({ cache: false }, (oracle) =>
      Promise.all(tools.map((tool) => identifyTool(tool, oracle, subject))),
    );
    return lines.join('\n');
  } catch (error) {
    // The other probe tells a skip from a run.
    if (error instanceof AbsentError) return 'absent';
    throw error;
  }
}
