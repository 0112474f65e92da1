import { InputError } from '../../libs/model/index.js';

export type Test = (name: string, run: () => Promise<void>, timeoutMs?: number) => void;

export const TEST_TIMEOUT_MS = 10 * 60 * 1000;

/** The runner's `test` that was given, or else the global one. */
export function findTest(given = (globalThis as { test?: Test }).test): Test {
  if (given) return given;
  throw new InputError('There is no global "test". Pass your runner\'s as the last argument.');
}
