import type { Readable, Writable } from 'node:stream';
import { execa } from 'execa';
import { onExit } from 'signal-exit';
import type { Environment } from './language.js';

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
  stdin: Writable;
  stdout: Readable;
  ended: Promise<Ending>;
  /** Ends the child and every process that it started. */
  kill(): void;
}

export interface Completion extends Ending {
  stdout: Buffer;
  timedOut: boolean;
}

const STDERR_KEPT = 4000;
const IS_WINDOWS = process.platform === 'win32';

function killTree(pid: number): void {
  if (IS_WINDOWS) {
    void execa('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false, cleanup: false });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has ended already.
  }
}

/** Starts a child in a process group of its own, which ends when the child or this process does. */
export function startChild({ file, args, cwd, environment }: Command): Child {
  const subprocess = execa(file, args, {
    cwd,
    env: environment,
    extendEnv: false,
    detached: !IS_WINDOWS,
    buffer: false,
    reject: false,
    cleanup: false,
  });
  let hasEnded = false;
  const kill = (): void => {
    if (subprocess.pid !== undefined && !hasEnded) killTree(subprocess.pid);
  };
  const stopWatching = onExit(kill);
  // A process that it left behind would hold the pipes open.
  if (!IS_WINDOWS) subprocess.once('exit', kill);
  // How the child ended says more than a broken pipe does.
  subprocess.stdin.on('error', () => {});

  let stderr = '';
  subprocess.stderr.on('data', (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT);
  });
  const ended = subprocess.then(({ exitCode, signal, code, shortMessage }): Ending => {
    hasEnded = true;
    stopWatching();
    const startError = subprocess.pid === undefined ? (code ?? shortMessage) : undefined;
    return { exitCode, signal, startError, stderr: stderr.trim() };
  });
  return { stdin: subprocess.stdin, stdout: subprocess.stdout, ended, kill };
}

/** Runs a command to its end, or to the time-out. It never throws. */
export async function runChild(
  command: Command,
  { timeoutSeconds, input }: { timeoutSeconds: number; input?: string | Uint8Array },
): Promise<Completion> {
  const child = startChild(command);
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
  child.stdin.end(input);
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    child.kill();
  }, timeoutSeconds * 1000);
  const ending = await child.ended;
  clearTimeout(timer);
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
