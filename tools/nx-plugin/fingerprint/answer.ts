import { join } from 'node:path';
import { pathInRepository, type FixtureLocation } from '../../../libs/files/index.js';
import { censusSettings, readRules, type Rules } from '../../../libs/guard/formats/index.js';
import { describePackage } from '../../../libs/language/registry/index.js';
import {
  BROKEN,
  digestSources,
  fingerprintOf,
  fingerprintOfFault,
  inputsOf,
  withOracle,
  type Oracle,
  type Subject,
} from '../../../libs/oracle/index.js';
import type { Caller } from '../../../libs/process/index.js';
import { joinStates, type FingerprintGroup, type Member, type Role } from './group.js';

/**
 * The daemon keeps its project graph when only ignored files change. If the inputs that it holds
 * no longer cover a fixture, the fixture is hashed here.
 */
async function uncovered(member: Member, subject: Subject): Promise<string[]> {
  const { digest } = await inputsOf(subject);
  const hidesFiles = member.environments.some((folder) =>
    subject.listing.files.some((file) => file.startsWith(`${folder}/`)),
  );
  return digest === member.digest && !hidesFiles ? [] : [digest, digestSources(subject)];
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
    const { identifySuite, openSuite } = await import('../../../libs/golden/index.js');
    return identifySuite(openSuite(location, caller));
  }
  let rules: Rules | undefined;
  try {
    rules = role === 'guard' ? await readRules(location) : undefined;
  } catch (error) {
    return fingerprintOfFault(error, caller);
  }
  const own = await fingerprintOf(
    oracle,
    location,
    caller,
    (subject) => uncovered(member, subject),
    rules?.settings,
  );
  if (!rules?.globalState || own === BROKEN) return own;
  const census = await fingerprintOf(oracle, location, caller, undefined, censusSettings(rules));
  return census === own ? own : `${own} ${census}`;
}

/** What the fingerprint prints: this package's code and the toolchain, with no absolute path and no system. */
export async function toolchainAnswer(
  { role, members, toolchains }: FingerprintGroup,
  caller: Caller,
): Promise<string> {
  const states = await withOracle({ toolchains, cache: false }, (oracle) =>
    Promise.all(members.map((member) => stateOf(oracle, role, member, caller))),
  );
  // The paths in guard.sarif start with the workspace's place in its repository.
  const place =
    role === 'guard' && pathInRepository({ root: caller.cwd, workspaceRoot: caller.cwd });
  return `${describePackage()}${place ? ` in ${JSON.stringify(place)}` : ''}\n${joinStates(members, states)}`;
}
