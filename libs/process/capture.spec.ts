import { expect, test } from '@jest/globals';
import { captureChild, describeCapture, type Capture, type CaptureOptions } from './capture.js';

const run = (script: string, options: Partial<CaptureOptions> = {}): Promise<Capture> =>
  captureChild(
    { file: process.execPath, args: ['-e', script], cwd: '.', environment: process.env },
    { timeoutSeconds: 50, ...options },
  );

test('a program that exits right after printing loses nothing', async () => {
  const script = `console.log('o'.repeat(3e6)); console.error('e'.repeat(3e6) + '!'); process.exit(3)`;
  const { stdout, wholeStderr, stderr, exitCode } = await run(script, { keepsStderr: true });
  expect([stdout.length, wholeStderr.length, exitCode]).toEqual([3e6 + 1, 3e6 + 2, 3]);
  expect(stderr.slice(-2)).toBe('e!');
});

test('a program gets its input, and is stopped at the time-out with what it printed', async () => {
  const script = 'process.stdin.pipe(process.stdout); setInterval(() => {}, 1000)';
  const { stdout, timedOut } = await run(script, { input: 'tea', timeoutSeconds: 2 });
  expect([stdout.toString(), timedOut]).toEqual(['tea', true]);
});

test.each([
  ['goes on', 'setInterval(() => {}, 1000)'],
  ['ends well', 'process.exit(0)'],
])('a program that prints too much and %s has failed', async (_, end) => {
  const capture = await run(`require('fs').ftruncateSync(1, 501 * 2 ** 20); ${end}`);
  expect(capture).toMatchObject({ exitCode: undefined, timedOut: false });
  expect(capture.stdout).toHaveLength(0);
  expect(describeCapture(capture)).toBe('printed more than 500 MB');
});
