import { isatty } from 'node:tty';

const QUIET_MS = 500;
const FRAME_MS = 100;
const WIDTH = 24;

let isShown = false;

export function clearProgress(): void {
  if (isShown) process.stderr.write('\r\x1b[K');
  isShown = false;
}

/** Replaces the status line on a terminal. Elsewhere it prints nothing. */
export function showStatus(text: string): void {
  if (!isatty(2) || process.env.TERM === 'dumb') return;
  if (!process.listeners('exit').includes(clearProgress)) process.on('exit', clearProgress);
  process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  isShown = true;
}

/** A bar for work that grows as it goes. It appears only once a run has taken a while. */
export function progressBar(unit: string): (change: { added?: number; done?: number }) => void {
  let total = 0;
  let finished = 0;
  let nextFrame = performance.now() + QUIET_MS;
  return ({ added = 0, done = 0 }) => {
    total += added;
    finished += done;
    if (finished === total) return clearProgress();
    if (performance.now() < nextFrame) return;
    nextFrame = performance.now() + FRAME_MS;
    const filled = '█'.repeat(Math.floor((WIDTH * finished) / total));
    showStatus(`${filled.padEnd(WIDTH, '░')} ${finished}/${total} ${unit}`);
  };
}
