import { join } from 'node:path';
import {
  digestSources,
  fingerprintOf,
  inputsOf,
  withOracle,
  type Subject,
} from '../../libs/oracle/index.js';
import { describePackage, type Caller } from '../../libs/runner/index.js';
import type { Member, ProbeGroup } from './probe-group.js';

/**
 * The daemon keeps its project graph when only ignored files change. If the inputs that it holds
 * no longer cover a fixture, the fixture is hashed here.
 */
async function uncovered(member: Member, subject: Subject): Promise<string[]> {
  const { facts } = await inputsOf(subject);
  const hidesFiles = member.environments.some((folder) =>
    subject.listing.files.some((file) => file.startsWith(`${folder}/`)),
  );
  return facts === member.facts && !hidesFiles ? [] : [facts, digestSources(subject)];
}

/** What the probe prints: this package's code and the toolchain, with no path and no system. */
export async function probeAnswer(
  { members, pythonHash }: ProbeGroup,
  caller: Caller,
): Promise<string> {
  const workspaceRoot = caller.cwd;
  const states = await withOracle({ pythonHash, cache: false }, (oracle) =>
    Promise.all(
      members.map((member) => {
        const location = { root: join(workspaceRoot, member.root), workspaceRoot, name: '' };
        return fingerprintOf(oracle, location, caller, (subject) => uncovered(member, subject));
      }),
    ),
  );
  const lines =
    new Set(states).size === 1
      ? states.slice(0, 1)
      : states.map((state, index) => `${members[index]?.root}: ${state}`);
  return [describePackage(), ...lines].join('\n');
}
