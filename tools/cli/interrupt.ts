import { constants } from 'node:os';

let pending: AbortController | undefined;

/** Writes are synchronous, so a handler runs between two of them. Exiting ends the children. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (!pending || pending.signal.aborted) process.exit(128 + constants.signals[signal]);
      pending.abort();
    });
  }
  // A write past a quota then fails like one to a full disk, with a message.
  process.on('SIGXFSZ', () => {});
}

/** Makes the first Ctrl-C ask the command to finish early. A second one still exits. */
export function finishOnInterrupt(): AbortSignal {
  pending = new AbortController();
  return pending.signal;
}

const LINGER_MS = 1000;

/** Ends a finished command that a language package keeps alive, such as with a timer. */
export function exitOnceFlushed(): void {
  const exit = (): void =>
    void process.stdout.write('', () => process.stderr.write('', () => process.exit()));
  setTimeout(exit, LINGER_MS).unref();
}
