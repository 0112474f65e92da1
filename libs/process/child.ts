import type { ChildProcess } from 'node:child_process';
import { PassThrough, Readable, type Writable } from 'node:stream';
// execa would do, but every command would pay for loading it.
import spawn from 'cross-spawn';
import { codeOf, messageOf } from '../model/index.js';
import type { Environment } from './caller.js';
import { clearAtEnd } from './reaper.js';
import { whileWaiting } from './waiting.js';

/** A program and its arguments, never a shell line. */
export interface Command {
  file: string;
  args: readonly string[];
  cwd: string;
  /** The whole environment. Nothing else is inherited. */
  environment: Environment;
}

export interface Ending {
  exitCode?: number;
  signal?: string;
  /** Why the program could not start, such as `ENOENT`. */
  startError?: string;
  /** The end of what it wrote to standard error. */
  stderr: string;
}

export interface Child {
  pid: number | undefined;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  ended: Promise<Ending>;
  /** Ends the child and every process that it started. */
  kill(): void;
}

export interface Completion extends Ending {
  stdout: Buffer;
  timedOut: boolean;
}

/** Open files that take a child's output, in place of pipes. Its streams are then empty. */
export interface OutputFiles {
  stdout: number;
  stderr: number;
}

export const STDERR_KEPT = 65_536;
export const MOST_OUTPUT = 500 * 1024 * 1024;
const PIPE_GRACE_MS = 1000;
const IS_WINDOWS = process.platform === 'win32';

function killTree(pid: number): void {
  if (IS_WINDOWS) {
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' }).on('error', () => {});
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has ended already.
  }
}

/** Ends the processes below `pid`, also those that left its group. */
function killDescendants(pid: number): void {
  const { stdout } = spawn.sync('ps', ['-A', '-o', 'pid=,ppid='], {
    encoding: 'utf8',
    maxBuffer: MOST_OUTPUT,
  });
  const rows = [...(stdout ?? '').matchAll(/(\d+) +(\d+)/g)].map(
    (row) => [Number(row[1]), Number(row[2])] as const,
  );
  const family = new Set([pid]);
  for (const parent of family)
    for (const [child, above] of rows) if (above === parent) family.add(child);
  for (const member of family) {
    try {
      process.kill(member, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }
}

function neverStarted(why: Promise<unknown>): Child {
  return {
    pid: undefined,
    stdin: new PassThrough().resume(),
    stdout: Readable.from([]),
    stderr: Readable.from([]),
    ended: why.then((error) => ({ startError: codeOf(error) ?? messageOf(error), stderr: '' })),
    kill: () => {},
  };
}

/** Starts a child in a process group of its own, which ends when the child or this process does. */
export function startChild({ file, args, cwd, environment }: Command, files?: OutputFiles): Child {
  let subprocess: ChildProcess;
  try {
    subprocess = spawn(file, args, {
      cwd,
      env: environment,
      detached: !IS_WINDOWS,
      windowsHide: true,
      stdio: ['pipe', files?.stdout ?? 'pipe', files?.stderr ?? 'pipe'],
    });
  } catch (error) {
    return neverStarted(Promise.resolve(error));
  }
  const { pid } = subprocess;
  const failure = new Promise((resolve) => subprocess.on('error', resolve));
  if (pid === undefined) return neverStarted(failure);

  let hasEnded = false;
  const kill = (): void => {
    if (!hasEnded) killTree(pid);
  };
  const stopWatching = clearAtEnd({ pid }, () => killFamily({ pid, kill }));
  // A process that it left behind would hold the pipes open.
  subprocess.once('exit', () => {
    if (!IS_WINDOWS) kill();
    // One outside the group is given up on. Reading goes first, in case this process was busy.
    const giveUp = (): void => subprocess.stdio.forEach((stream) => stream?.destroy());
    setTimeout(() => setImmediate(() => hasEnded || giveUp()), PIPE_GRACE_MS).unref();
  });
  // How the child ended says more than a broken pipe does.
  for (const stream of subprocess.stdio) stream?.on('error', () => {});

  let stderr = '';
  subprocess.stderr?.on('data', (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT);
  });
  const ended = new Promise<Ending>((resolve) => {
    const end = (ending: Omit<Ending, 'stderr'>): void => {
      if (!hasEnded) stopWatching();
      hasEnded = true;
      resolve({ ...ending, stderr: stderr.trim() });
    };
    subprocess.once('close', (code, signal) =>
      end({ exitCode: code ?? undefined, signal: signal ?? undefined }),
    );
    // On Windows, a command that is not there is found out only once its shell has run.
    void failure.then((error) => end({ startError: codeOf(error) ?? messageOf(error) }));
  });
  return {
    pid,
    stdin: subprocess.stdin!,
    stdout: subprocess.stdout ?? Readable.from([]),
    stderr: subprocess.stderr ?? Readable.from([]),
    ended,
    kill,
  };
}

/** As `kill`, and slower, but it also finds the processes that have left the child's group. */
export function killFamily(child: Pick<Child, 'pid' | 'kill'>): void {
  if (child.pid !== undefined && !IS_WINDOWS) killDescendants(child.pid);
  child.kill();
}

/** Runs a command to its end, or to the time-out. It never throws. */
export async function runChild(
  command: Command,
  {
    timeoutSeconds,
    input,
    signal,
    files,
  }: {
    timeoutSeconds: number;
    input?: string | Uint8Array;
    signal?: AbortSignal;
    files?: OutputFiles;
  },
): Promise<Completion> {
  const child = startChild(command, files);
  const chunks: Buffer[] = [];
  const stop = (): void => killFamily(child);
  let size = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MOST_OUTPUT) child.kill();
    else chunks.push(chunk);
  });
  signal?.addEventListener('abort', stop);
  child.stdin.end(input);
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, timeoutSeconds * 1000);
  const ending = await whileWaiting(child.ended.finally(() => clearTimeout(timer)));
  signal?.removeEventListener('abort', stop);
  return { ...ending, stdout: Buffer.concat(chunks), timedOut };
}

/** How a child ended, to follow its name in a sentence. */
export function describeEnding({ exitCode, signal, startError }: Ending): string {
  if (startError) return `could not start (${startError})`;
  return signal ? `was killed by ${signal}` : `exited with code ${exitCode}`;
}

/** The last lines of a program's output, indented, to follow a sentence. */
export function quoteOutput(output: string, lines = 10): string {
  const tail = output.trim().split(/\r?\n/).slice(-lines);
  return output.trim() ? tail.map((line) => `\n  | ${line.slice(0, 300)}`).join('') : '';
}
