import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { REPOSITORY, writeScript } from './folders.js';

export const CLI = join(REPOSITORY, 'dist/cli.js');
export const PYTHON = process.env.TEST_PYTHON!;

export type Variables = Record<string, string | undefined>;

/** Runs the built command. It does not reject on a failure. */
export const cli = (cwd: string, args: string[], env: Variables = {}, options: Options = {}) =>
  execa(process.execPath, [CLI, ...args], {
    cwd,
    env: { PYTHON_FIXTURE_ORACLE_INTERPRETER: PYTHON, ...env },
    reject: false,
    stripFinalNewline: false,
    ...options,
  } as { reject: false });

export async function cliJson(cwd: string, args: string[], env: Variables = {}) {
  const { stdout, stderr, exitCode } = await cli(cwd, [...args, '--json'], env);
  return { ...JSON.parse(stdout), stderr, exitCode };
}

export const git = async (cwd: string, ...args: string[]) =>
  (await execa('git', args, { cwd })).stdout;

export async function commitAll(cwd: string, message = 'change') {
  await git(cwd, 'add', '-A');
  await git(cwd, 'commit', '-q', '--allow-empty', '-m', message);
  return git(cwd, 'rev-parse', 'HEAD');
}

export async function makeRepository(cwd: string) {
  await git(cwd, 'init', '-q', '-b', 'main');
  return commitAll(cwd, 'start');
}

/** The real interpreter behind a script that does something first. */
export const wrapPython = (path: string, before = '', python = PYTHON) =>
  writeScript(path, `${before}\nexec '${python}' "$@"`);

export async function waitFor(condition: () => boolean | Promise<boolean>) {
  for (let tries = 0; tries < 1200; tries += 1) {
    if (await condition()) return;
    await setTimeout(50);
  }
  throw new Error(`It never became true: ${condition}`);
}

async function stateOf(pid: number | string) {
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', String(pid).trim()], {
    reject: false,
  });
  return stdout.trim();
}

/** A zombie has ended, and only waits for a parent that a container may lack. */
export const isRunning = async (pid: number | string) => /^[^Z]/.test(await stateOf(pid));

export const isAsleep = async (pid: number | string) => /^[SI]/.test(await stateOf(pid));
