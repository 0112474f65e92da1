import { availableParallelism } from 'node:os';

/** The stored value for `key`, made on first use. */
export function remember<Key, Value>(store: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!store.has(key)) store.set(key, make());
  return store.get(key)!;
}

/** A tool may use every core, and runs against a time-out. */
export const TOOLS_AT_ONCE = Math.max(2, availableParallelism() >> 1);
