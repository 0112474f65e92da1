import { isatty } from 'node:tty';
import colors from 'picocolors';
import {
  abridgeAlike,
  brevityOf,
  codeOf,
  messageOf,
  OracleError,
  serializeJson,
} from '../../libs/model/index.js';
import { clearProgress } from './progress.js';

export const EXIT = { ok: 0, finding: 1, error: 2 } as const;

const paintFor = (descriptor: number): ReturnType<typeof colors.createColors> =>
  colors.createColors(isatty(descriptor) && colors.isColorSupported);

/** A file name must not be able to move the cursor or change colours. */
const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]/gu, (control) => JSON.stringify(control).slice(1, -1));

export function printText(text: string): void {
  clearProgress();
  process.stdout.write(text);
}

/** It waits for the reader, so that a long text is never held whole. */
export async function printPieces(pieces: Iterable<string | Uint8Array>): Promise<void> {
  clearProgress();
  // One buffer for all spares measuring each text, and the garbage collector.
  const buffer = Buffer.allocUnsafeSlow(2 ** 20);
  for (const piece of pieces) {
    const fits = typeof piece === 'string' && piece.length * 3 <= buffer.length;
    const bytes = fits ? buffer.subarray(0, buffer.write(piece)) : piece;
    const failure = await new Promise((resolve) => process.stdout.write(bytes, resolve));
    if (failure) return;
  }
}

export function printJson(value: unknown): void {
  printText(serializeJson(value));
}

export function printLines(lines: readonly string[]): void {
  const { green, red } = paintFor(1);
  const paint = (line: string): string =>
    line.startsWith('  + ') ? green(line) : line.startsWith('  - ') ? red(line) : line;
  printText(lines.map((line) => `${paint(printable(line))}\n`).join(''));
}

export function printWarning(message: string): void {
  clearProgress();
  process.stderr.write(`${paintFor(2).yellow('warning:')} ${printable(message)}\n`);
}

/** A program that asks for JSON may read the warnings too, so it gets them all. */
export function printWarnings(
  warnings: readonly string[],
  { all, json }: { all?: boolean; json?: boolean },
  subject?: string,
): void {
  for (const warning of abridgeAlike(warnings, brevityOf({ all: all ?? json }), 'warning'))
    printWarning(subject === undefined ? warning : `${subject}: ${warning}`);
}

export function printError(error: unknown, subject?: string): void {
  clearProgress();
  const isVerbose = process.argv.includes('--verbose');
  const isExplained = error instanceof OracleError || codeOf(error) !== undefined;
  const text = isVerbose
    ? ((error as Error).stack ?? messageOf(error))
    : messageOf(error) + (isExplained ? '' : '\nThis is unexpected. Add --verbose to see where.');
  const prefix = subject === undefined ? '' : `${subject}: `;
  process.stderr.write(`${paintFor(2).red('error:')} ${printable(prefix + text)}\n`);
}

/** Keeps the worst outcome of a run. */
export function raiseExitCode(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

/** Prints a command's result in the form that was asked for, and sets the exit code. */
export function conclude(
  { json }: { json?: boolean },
  data: unknown,
  lines: readonly string[],
  isFinding = false,
): void {
  if (json) printJson(data);
  else printLines(lines);
  if (isFinding) raiseExitCode(EXIT.finding);
}

const LINGER_MS = 1000;

/** Ends a finished command that a language package keeps alive, such as with a timer. */
export function exitOnceFlushed(): void {
  const exit = (): void =>
    void process.stdout.write('', () => process.stderr.write('', () => process.exit()));
  setTimeout(exit, LINGER_MS).unref();
}
