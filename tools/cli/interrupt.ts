import { constants, tmpdir } from 'node:os';
import { clearLeftovers } from '../../libs/files/index.js';
import { onWaiting } from '../../libs/process/index.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

let pending: AbortController | undefined;
let isHandling = false;

function handle(signal: NodeJS.Signals): void {
  if (!pending) process.exit(128 + constants.signals[signal]);
  pending.abort();
  pending = undefined;
  setHandling(false);
}

function setHandling(isWanted: boolean): void {
  if (isWanted === isHandling) return;
  isHandling = isWanted;
  for (const signal of SIGNALS) process[isWanted ? 'on' : 'off'](signal, handle);
}

/**
 * A handler would have to wait for the running code, so there is one only while a child is awaited.
 * At other times the system ends the process at once. A shell shows the same exit code for both.
 */
export function exitOnSignals(): void {
  onWaiting((isWaiting) => setHandling(isWaiting || pending !== undefined));
  // A write past a quota then fails like one to a full disk, with a message.
  process.on('SIGXFSZ', () => {});
  clearLeftovers(tmpdir());
}

/** Makes the next Ctrl-C ask the command to finish early. A second one still exits. */
export function finishOnInterrupt(early: AbortController): void {
  if (early.signal.aborted) return;
  pending = early;
  setHandling(true);
}
