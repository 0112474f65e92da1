import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { changeDisk } from '../files/index.js';
import {
  describeEnding,
  MOST_OUTPUT,
  runChild,
  STDERR_KEPT,
  type Command,
  type Completion,
} from './child.js';

const SIZE_CHECK_MS = 50;

export interface Capture extends Completion {
  /** Empty unless `keepsStderr` asks for it. */
  wholeStderr: Buffer;
  /** It printed more than is kept, so it has no output and no exit code. */
  printedTooMuch: boolean;
}

export interface CaptureOptions {
  timeoutSeconds: number;
  input?: string | Uint8Array;
  signal?: AbortSignal;
  keepsStderr?: boolean;
}

/** The file loses its name at once, so it stays behind after no kind of ending. */
function openNameless(): number {
  const path = join(tmpdir(), `fixture-oracle-output-${randomUUID()}`);
  return changeDisk(tmpdir(), () => {
    const file = openSync(path, 'ax+', 0o600);
    rmSync(path);
    return file;
  });
}

function readEnd(file: number, most: number): Buffer {
  const { size } = fstatSync(file);
  const bytes = Buffer.alloc(Math.min(size, most));
  return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, size - bytes.length));
}

/**
 * As `runChild`, for a user's program. It prints to files, because a Node program that calls
 * `process.exit` drops whatever a pipe has not taken yet.
 */
export async function captureChild(command: Command, options: CaptureOptions): Promise<Capture> {
  const files = { stdout: openNameless(), stderr: openNameless() };
  const isTooMuch = (): boolean =>
    fstatSync(files.stdout).size + fstatSync(files.stderr).size > MOST_OUTPUT;
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  options.signal?.addEventListener('abort', stop);
  const watch = setInterval(() => isTooMuch() && stop(), SIZE_CHECK_MS);
  try {
    const result = await runChild(command, { ...options, files, signal: stopping.signal });
    const stderr = readEnd(files.stderr, STDERR_KEPT).toString().trim();
    if (isTooMuch())
      return {
        ...result,
        stderr,
        wholeStderr: Buffer.alloc(0),
        exitCode: undefined,
        printedTooMuch: true,
      };
    return {
      ...result,
      stderr,
      stdout: readEnd(files.stdout, MOST_OUTPUT),
      wholeStderr: readEnd(files.stderr, options.keepsStderr ? MOST_OUTPUT : 0),
      printedTooMuch: false,
    };
  } finally {
    clearInterval(watch);
    options.signal?.removeEventListener('abort', stop);
    Object.values(files).forEach((file) => closeSync(file));
  }
}

/** As `describeEnding`, and it knows the limit on output. */
export function describeCapture(capture: Capture): string {
  return capture.printedTooMuch
    ? `printed more than ${MOST_OUTPUT / 2 ** 20} MB`
    : describeEnding(capture);
}
