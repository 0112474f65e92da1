import { join } from 'node:path';
import { readRules, type FixtureLocation } from '../../libs/fixture/index.js';
import {
  BROKEN,
  digestSources,
  fingerprintOf,
  inputsOf,
  withOracle,
  type Oracle,
  type Subject,
} from '../../libs/oracle/index.js';
import { describePackage, type Caller } from '../../libs/runner/index.js';
import type { Member, ProbeGroup, Role } from './probe-group.js';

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

async function stateOf(
  oracle: Oracle,
  role: Role,
  member: Member,
  caller: Caller,
): Promise<string> {
  const location: FixtureLocation = {
    root: join(caller.cwd, member.root),
    workspaceRoot: caller.cwd,
    name: '',
  };
  if (role === 'golden') {
    const { identifySuite, openSuite } = await import('../../libs/golden/index.js');
    return identifySuite(openSuite(location, caller));
  }
  const settings = role === 'guard' ? () => readRules(location).settings : undefined;
  const own = await fingerprintOf(
    oracle,
    location,
    caller,
    (subject) => uncovered(member, subject),
    settings,
  );
  const needsPython =
    role === 'guard' && own !== BROKEN && readRules(location).globalState !== undefined;
  // The census reads Python, whatever the import rules read.
  const python = needsPython
    ? await fingerprintOf(oracle, location, caller, undefined, () => ({
        ...settings?.(),
        language: 'python',
      }))
    : own;
  return python === own ? own : `${own} ${python}`;
}

/** What the probe prints: this package's code and the toolchain, with no path and no system. */
export async function probeAnswer(
  { role, members, pythonHash }: ProbeGroup,
  caller: Caller,
): Promise<string> {
  const states = await withOracle({ pythonHash, cache: false }, (oracle) =>
    Promise.all(members.map((member) => stateOf(oracle, role, member, caller))),
  );
  const lines =
    new Set(states).size === 1
      ? states.slice(0, 1)
      : states.map((state, index) => `${members[index]?.root}: ${state}`);
  return [describePackage(), ...lines].join('\n');
}
