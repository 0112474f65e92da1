// Says when this process only waits for its children. Only then can it handle a signal promptly.
import { setImmediate as nextTurn } from 'node:timers/promises';

let listener: ((isWaiting: boolean) => void) | undefined;
let waits = 0;
let computations = 0;
let isDue = false;

/** Once the code that is running now has paused. */
function announceSoon(): void {
  if (!listener || isDue) return;
  isDue = true;
  setImmediate(() => {
    isDue = false;
    listener?.(waits > 0 && computations === 0);
  });
}

export function onWaiting(given: (isWaiting: boolean) => void): void {
  listener = given;
}

/** Node drops a signal that it has caught but not yet handled, if the handler is taken away. */
async function handleCaughtSignals(): Promise<void> {
  if (!listener) return;
  await nextTurn();
  await nextTurn();
}

/** Wraps a wait for a child. What follows it may compute for long, whatever other waits go on. */
export async function whileWaiting<Result>(wait: Promise<Result>): Promise<Result> {
  waits += 1;
  announceSoon();
  try {
    return await wait;
  } finally {
    await handleCaughtSignals();
    waits -= 1;
    listener?.(false);
    announceSoon();
  }
}

/** Wraps long work in this process that has pauses, as for loading a compiler. */
export async function whileComputing<Result>(work: () => Promise<Result>): Promise<Result> {
  if (waits > 0) await handleCaughtSignals();
  computations += 1;
  listener?.(false);
  try {
    return await work();
  } finally {
    computations -= 1;
    announceSoon();
  }
}
