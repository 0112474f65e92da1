// Finds a language's toolchain: by a setting, then by version files and variables, then on the PATH.
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { displayPath, isFolder, readFolder } from '../../files/index.js';
import { AbsentError, compareText } from '../../model/index.js';
import {
  describeEnding,
  findCommands,
  quoteOutput,
  readVariable,
  runnableForms,
  THIS_HOST,
  type Command,
  type Ending,
  type Environment,
} from '../../process/index.js';
import type { Sources } from '../index.js';
import { readHints, resolveRequest, type Hints, type ToolchainPlaces } from './hints.js';

export interface Identity {
  /** The same words on every system, such as `Go 1.22.3`. They enter the hash. */
  name: string;
  /** Numbers with dots between. */
  version: string;
  /** The folder that it is installed in. */
  home: string;
}

/** `problem` follows the program's path in a sentence. */
export type Identified = Identity | { problem: string };

/** For a program that has failed when it was asked who it is. */
export const failedWith = (ending: Ending): Identified => ({
  problem: `${describeEnding(ending)}${quoteOutput(ending.stderr)}`,
});

export interface ToolchainKind extends ToolchainPlaces {
  /** As in "no usable Go toolchain". */
  title: string;
  /** The program on the PATH, and in the `bin` of an installation. */
  program: string;
  /** This package's own variable. Like the setting, it holds a path, a command or a version. */
  variable: string;
  /** The ecosystem's variable for the folder of an installation. */
  homeVariable?: string;
  /** Where an installation has the program, if not in `bin`. */
  programFolder?: string;
  /** Folders with an installation in each subfolder. `~` is the user's, and one `*` any subfolder. */
  installations: readonly string[];
  oldest: string;
  /** As in "Install Go 1.22 or later". */
  remedy: string;
  /** The variables that the toolchain and the helper get: none that could change an answer. */
  environment(inherited: Environment): Environment;
  /** A program that stands for several toolchains gives the one of `version`, or else the newest. */
  ask(
    program: Omit<Command, 'args'>,
    timeoutSeconds: number,
    version?: string,
  ): Promise<Identified>;
}

export interface Toolchain extends Identity {
  program: Omit<Command, 'args'>;
  reason: string;
}

interface Candidates {
  reason: string;
  programs: string[];
  version?: string;
}

const numbersOf = (version: string): number[] => version.split('.').map(Number);

/** Negative if `left` is the older. A part that is left out counts as 0. */
export function compareVersions(left: string, right: string): number {
  const [ours, theirs] = [numbersOf(left), numbersOf(right)];
  const length = Math.max(ours.length, theirs.length);
  const steps = Array.from({ length }, (_, at) => (ours[at] ?? 0) - (theirs[at] ?? 0));
  return steps.find(Boolean) ?? 0;
}

export const isOfVersion = ({ version }: Pick<Identity, 'version'>, wanted: string): boolean =>
  numbersOf(wanted).every((part, at) => part === (numbersOf(version)[at] ?? 0));

function subfolders(folder: string): string[] {
  const names = isFolder(folder) ? readFolder(folder).map(({ name }) => name) : [];
  return names.sort((left, right) => compareText(right, left)).map((name) => join(folder, name));
}

function findCandidates(
  kind: ToolchainKind,
  { configured, pinned }: Hints,
  { environment, cwd }: Pick<Command, 'environment' | 'cwd'>,
): Candidates {
  const { program, variable, homeVariable, programFolder = 'bin' } = kind;
  const runnable = (file: string): string[] => runnableForms(file, environment, THIS_HOST);
  const inHome = (home: string): string[] => runnable(join(home, programFolder, program));
  const home = homeVariable && readVariable(environment, homeVariable);
  const ofVersion = (version: string, reason: string): Candidates => {
    const user = readVariable(environment, 'HOME') ?? homedir();
    const installed = kind.installations.flatMap((pattern) => {
      const [folder, inner = ''] = pattern.replace(/^~/, () => user).split('*');
      return subfolders(folder!).flatMap((one) => inHome(join(one, inner)));
    });
    const first = [...(home ? inHome(home) : []), ...findCommands(program, environment)];
    return { reason, programs: [...first, ...installed], version };
  };
  const requested = (request: string, source: string): Candidates => {
    const reason = `${source} asks for ${isAbsolute(request) ? displayPath(request, cwd) : request}`;
    if (/^\d+(\.\d+)*$/.test(request)) return ofVersion(request, reason);
    if (!isAbsolute(request))
      return { reason, programs: findCommands(request, environment).slice(0, 1) };
    return { reason, programs: isFolder(request) ? inHome(request) : runnable(request) };
  };

  const own = readVariable(environment, variable);
  if (own) return requested(resolveRequest(own, cwd), variable);
  if (configured) return requested(configured, `"${kind.setting}"`);
  if (pinned) return requested(pinned.version, displayPath(pinned.path, cwd));
  if (home) return { reason: `${homeVariable} is set`, programs: inHome(home) };
  return {
    reason: `${program} is looked for on the PATH`,
    programs: findCommands(program, environment),
  };
}

/** Throws `AbsentError` if the place that decides has no usable toolchain. It never falls back. */
export async function chooseToolchain(
  sources: Sources,
  kind: ToolchainKind,
  ask: (program: Toolchain['program'], version?: string) => Promise<Identified>,
): Promise<Toolchain> {
  const { caller, config, workspaceRoot } = sources;
  const inherited = { ...caller.environment, ...config.env };
  const { reason, programs, version } = findCandidates(kind, readHints(sources, kind), {
    environment: inherited,
    cwd: caller.cwd,
  });
  const problems: string[] = [];
  for (const file of new Set(programs)) {
    // A version manager's shim goes by the folder, so every caller must use the same one.
    const program = { file, cwd: workspaceRoot, environment: kind.environment(inherited) };
    const identified = await ask(program, version);
    const shown = displayPath(file, caller.cwd);
    if ('problem' in identified) problems.push(`${shown} ${identified.problem}`);
    else if (version && !isOfVersion(identified, version)) continue;
    else if (compareVersions(identified.version, kind.oldest) < 0)
      problems.push(`${shown} is ${identified.name}, and the oldest that works is ${kind.oldest}`);
    else return { ...identified, program, reason };
  }
  const isUsable = version && compareVersions(version, kind.oldest) >= 0;
  throw new AbsentError(
    `no usable ${kind.title}`,
    `${reason}, but ${problems.join(', and ') || 'none was found'}. ${isUsable ? 'Install that version' : kind.remedy}, or choose another with "${kind.setting}" in oracle.config.json or ${kind.variable}.`,
  );
}
