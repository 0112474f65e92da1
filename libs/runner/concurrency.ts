import { availableParallelism } from 'node:os';

/** Starts `work` for each item, at most `limit` at a time. The promises are in the items' order. */
export function startLimited<Item, Result>(
  items: readonly Item[],
  limit: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result>[] {
  const waiting: (() => void)[] = [];
  let next = 0;
  return items.map(async (item, index) => {
    if (index >= limit) await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work(item);
    } finally {
      waiting[next++]?.();
    }
  });
}

/** The stored value for `key`, made on first use. */
export function remember<Key, Value>(store: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!store.has(key)) store.set(key, make());
  return store.get(key)!;
}

/** A tool may use every core, and runs against a time-out. */
export const TOOLS_AT_ONCE = Math.max(2, availableParallelism() >> 1);
