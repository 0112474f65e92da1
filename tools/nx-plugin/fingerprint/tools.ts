import { join } from 'node:path';
import { AbsentError, remember } from '../../../libs/model/index.js';
import { openSubject, withOracle, type Subject } from '../../../libs/oracle/index.js';
import type { Caller } from '../../../libs/process/index.js';
import { identifyTool, identityValues, readTools, runsOn } from '../../../libs/score/index.js';
import { joinStates, type FingerprintGroup, type Member } from './group.js';

/** The other fingerprint tells a skip from a run. */
function sayAbsent(error: unknown): string {
  if (error instanceof AbsentError) return 'absent';
  throw error;
}

async function toolStates(members: readonly Member[], caller: Caller): Promise<string> {
  const workspaceRoot = caller.cwd;
  const open = ({ root }: Member): Promise<Subject> =>
    openSubject({ root: join(workspaceRoot, root), workspaceRoot, name: '' }, caller);
  const first = await open(members[0]!);
  // A language package may give its fixtures different programs, whatever its `choice` says.
  const others = first.language.code ? await Promise.all(members.slice(1).map(open)) : [];
  const tools = (await readTools(workspaceRoot)).filter((tool) =>
    runsOn(tool, first.language.name),
  );
  const identities = new Map<string, Promise<string>>();
  const states = await withOracle({ cache: false }, (oracle) => {
    const stateOf = async (subject: Subject): Promise<string> => {
      const lines = tools.map(async (tool) =>
        remember(
          identities,
          JSON.stringify([tool.name, await identityValues(tool, oracle, subject)]),
          () => identifyTool(tool, oracle, subject),
        ),
      );
      return (await Promise.all(lines)).join('\n');
    };
    return Promise.all([first, ...others].map((subject) => stateOf(subject).catch(sayAbsent)));
  });
  return joinStates(members, states);
}

/** What the fingerprint of `oracle-score` prints. */
export function toolsAnswer({ members }: FingerprintGroup, caller: Caller): Promise<string> {
  return toolStates(members, caller).catch(sayAbsent);
}
