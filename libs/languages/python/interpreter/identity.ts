import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../../files/index.js';
import {
  ChildError,
  describeEnding,
  quoteOutput,
  runChild,
  type Command,
} from '../../../process/index.js';

export interface Identity {
  implementation: string;
  /** Of the language, such as `3.12.1` or `3.15.0-candidate2`. */
  version: string;
  /** The implementation's own version, where it has another. */
  release?: string;
}

/** An identity, or why the command is not a Python that can be used. */
export type Identified = Identity | { problem: string };

const OLDEST_MINOR = 9;
export const OLDEST_VERSION = `3.${OLDEST_MINOR}`;

/** `-I` alone would still run `.pth` files. `-B` keeps bytecode out of this package's folder. */
export function helperCommand(python: Command, script: string): Command {
  const args = [...python.args, '-I', '-S', '-B', join(PACKAGE_ROOT, 'python-helpers', script)];
  return { ...python, args };
}

function checkAge(identity: Identity): Identified {
  const [major = 0, minor = 0] = identity.version.split('.').map(Number);
  const isTooOld = major < 3 || (major === 3 && minor < OLDEST_MINOR);
  return isTooOld ? { problem: `is Python ${identity.version}, which is too old` } : identity;
}

export function parseIdentity(text: string): Identified | undefined {
  const match = /^python (\S+) (\d+\.\d+\.\S+)(?: (\S+))?\r?$/m.exec(text);
  if (!match) return undefined;
  return checkAge({ implementation: match[1]!, version: match[2]!, release: match[3] });
}

export function describeIdentity({ implementation, version, release }: Identity): string {
  const name = { cpython: 'CPython', pypy: 'PyPy' }[implementation] ?? implementation;
  return release ? `${name} ${release} (Python ${version})` : `${name} ${version}`;
}

export function toMinor({ implementation, version, release }: Identity): Identity {
  const cut = (text: string): string => text.split('.', 2).join('.');
  return { implementation, version: cut(version), release: release && cut(release) };
}

/** Asks a command which Python it is, without starting the helper. */
export async function askIdentity(python: Command, timeoutSeconds: number): Promise<Identified> {
  const command = helperCommand(python, 'oracle_helper/identify.py');
  const result = await runChild(command, { timeoutSeconds });
  const identity = parseIdentity(result.stdout.toString());
  if (identity) return identity;
  if (result.timedOut || result.signal) {
    const fault = result.timedOut
      ? `gave no answer in ${timeoutSeconds} s`
      : describeEnding(result);
    throw new ChildError(
      `The interpreter ${python.file} ${fault} when asked for its version.${quoteOutput(result.stderr)}`,
    );
  }
  if (!result.startError) {
    // Python 2 does not know `-I`.
    const old = await runChild({ ...python, args: [...python.args, '-V'] }, { timeoutSeconds });
    const version = /^Python (\d\S*)/m.exec(`${old.stdout.toString()}\n${old.stderr}`)?.[1];
    const aged = version ? checkAge({ implementation: 'cpython', version }) : undefined;
    if (aged && 'problem' in aged) return aged;
  }
  if (result.exitCode === 0) return { problem: 'did not answer as Python does' };
  const said = result.stderr.split(/\r?\n/)[0]?.slice(0, 200);
  return { problem: describeEnding(result) + (said ? ` (${said})` : '') };
}
