import { join } from 'node:path';
import { OracleError } from '../../libs/graph/index.js';
import {
  digestSources,
  inputsOf,
  inputsOfBroken,
  isStrict,
  openSubject,
  withOracle,
  type Oracle,
} from '../../libs/oracle/index.js';
import {
  AbsentError,
  digestPackageFiles,
  digestPythonHelpers,
  packageVersion,
  type Caller,
} from '../../libs/runner/index.js';
import { PACKAGE_NAME } from './options.js';
import type { Member, ProbeGroup } from './probe-group.js';

async function stateOf(oracle: Oracle, member: Member, caller: Caller): Promise<string> {
  const location = { root: join(caller.cwd, member.root), workspaceRoot: caller.cwd, name: '' };
  try {
    const subject = openSubject(location, caller);
    const toolchain = await oracle.compilerFor(subject).identify(subject);
    // The daemon keeps its project graph when only ignored files change. If the inputs that it
    // holds no longer cover the fixture, the sources are hashed here.
    const { facts } = inputsOf(subject);
    const isCovered =
      facts === member.facts &&
      !member.environments.some((folder) =>
        subject.listing.files.some((file) => file.startsWith(`${folder}/`)),
      );
    return isCovered ? toolchain : `${toolchain} ${facts} ${digestSources(subject)}`;
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    if (!(error instanceof AbsentError)) return inputsOfBroken(location).facts;
    // Strictness is hashed only here, so developers get the results of a strict CI.
    const mode = isStrict(error, undefined, caller.environment) ? 'strict' : 'skipped';
    return `${mode}: ${error.message}`;
  }
}

/** What the probe prints: this package's code and the toolchain, with no path and no system. */
export async function probeAnswer(group: ProbeGroup, caller: Caller): Promise<string> {
  const { members, pythonHash } = group;
  const states = await withOracle({ pythonHash, cache: false }, (oracle) =>
    Promise.all(members.map((member) => stateOf(oracle, member, caller))),
  );
  const code = `${digestPackageFiles(['dist'], '.js')} ${digestPythonHelpers()}`;
  const lines =
    new Set(states).size === 1
      ? states.slice(0, 1)
      : states.map((state, index) => `${members[index]?.root}: ${state}`);
  return [`${PACKAGE_NAME} ${packageVersion()} ${code}`, ...lines].join('\n');
}
