import { readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { digestValue, isFile, statIfPresent, writeSafely } from '../../../libs/files/index.js';
import { shellWord } from '../../../libs/model/index.js';
import type { OracleOptions } from '../../../libs/oracle/index.js';
import type { Installation } from '../installation.js';
import type { Watched } from '../older-nx/fingerprint.js';

/** What the project graph assumed about a fixture. */
export interface Member {
  /** From the workspace root. */
  root: string;
  digest: string;
  environments: string[];
}

export type Role = 'fixture' | 'guard' | 'golden';

/** Fixtures with the same choice of toolchain. They share one run of the fingerprint. */
export interface FingerprintGroup {
  role: Role;
  toolchains: OracleOptions['toolchains'];
  /** One stands for all when the project graph is built anew for each run. */
  members: Member[];
  /** Only before Nx 24. */
  watched?: Watched;
}

/** One state if all members have the same, so that the text does not depend on who they are. */
export function joinStates(members: readonly Member[], states: readonly string[]): string {
  if (new Set(states).size === 1) return states[0]!;
  return states.map((state, index) => `${members[index]?.root}: ${state}`).join('\n');
}

const UNUSED_FOR_MS = 7 * 24 * 60 * 60 * 1000;

function groupFolder(workspaceRoot: string): string {
  const data = process.env.NX_WORKSPACE_DATA_DIRECTORY ?? '.nx/workspace-data';
  return resolve(workspaceRoot, data, 'fixture-oracle');
}

/**
 * Stores a group, which is too long for a command line, and gives its name. The name is a digest,
 * so a daemon's older graph still finds the group that it was built with.
 */
export function storeGroup(workspaceRoot: string, group: FingerprintGroup): string {
  const id = digestValue(group);
  const path = join(groupFolder(workspaceRoot), id);
  if (isFile(path) && readGroup(workspaceRoot, id)) utimesSync(path, new Date(), new Date());
  else writeSafely(path, JSON.stringify(group));
  return id;
}

export function dropUnusedGroups(workspaceRoot: string): void {
  const folder = groupFolder(workspaceRoot);
  for (const name of statIfPresent(folder) ? readdirSync(folder) : []) {
    const usedAt = statIfPresent(join(folder, name))?.mtimeMs ?? Date.now();
    if (Date.now() - usedAt > UNUSED_FOR_MS) rmSync(join(folder, name), { force: true });
  }
}

export function readGroup(workspaceRoot: string, id: string): FingerprintGroup | undefined {
  try {
    const text = readFileSync(join(groupFolder(workspaceRoot), id), 'utf8');
    const group = JSON.parse(text) as FingerprintGroup;
    return digestValue(group) === id ? group : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Nx hashes what this prints, and not the command itself. It would hash standard error too, where
 * Node's warnings and a debugger's greeting go. It ignores the exit code, so a fingerprint that fails
 * must print something that no stored result has.
 */
export function fingerprintCommand(
  { path }: Pick<Installation, 'path'>,
  id: string,
  isWindows: boolean,
): string {
  // The released name of this script, which users' own inputs and scripts may hold.
  const script = posix.join(path, 'dist/probe.js');
  // Node is slow to read extra certificates, and only a tool's own command could want them.
  const node = id.endsWith(' tools') ? 'node' : 'NODE_EXTRA_CA_CERTS= node';
  return isWindows
    ? `node "${script}" ${id} 2>nul || echo failed %random% %date% %time%`
    : `${node} ${shellWord(script)} ${id} 2>/dev/null || echo failed $$ $(date)`;
}

const COMMAND = /dist\/probe\.js["']? [0-9a-f]{32} /;

export const hasFingerprint = ({ inputs = [] }: TargetConfiguration): boolean =>
  inputs.some(
    (input) => typeof input === 'object' && 'runtime' in input && COMMAND.test(input.runtime),
  );
