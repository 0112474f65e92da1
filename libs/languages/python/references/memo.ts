// Remembers results that may depend on themselves, as re-exports and bases can.

/** Each level takes several frames of the stack. */
const MOST_DEPTH = 400;

const PENDING = Symbol('pending');

export class Memo {
  #depth = 0;
  #shortcuts = 0;
  /** Results that lean on a shortcut. They hold only until the outermost question is answered. */
  readonly #provisional = new Map<Map<unknown, unknown>, Set<unknown>>();

  /** `instead` gives the result for a question that is already being answered, or is too deep. */
  get<Key, Result>(
    store: Map<Key, unknown>,
    key: Key,
    make: () => Result,
    instead: (why: 'cycle' | 'too-deep') => Result,
  ): Result {
    const known = store.get(key);
    if (known !== PENDING && (known !== undefined || store.has(key))) {
      if (this.#provisional.size > 0 && this.#provisional.get(store)?.has(key))
        this.#shortcuts += 1;
      return known as Result;
    }
    if (known === PENDING || this.#depth >= MOST_DEPTH) {
      this.#shortcuts += 1;
      return instead(known === PENDING ? 'cycle' : 'too-deep');
    }
    const before = this.#shortcuts;
    store.set(key, PENDING);
    this.#depth += 1;
    const result = make();
    this.#depth -= 1;
    store.set(key, result);
    if (this.#depth === 0) this.#forget();
    else if (this.#shortcuts > before)
      this.#provisional.set(store, (this.#provisional.get(store) ?? new Set()).add(key));
    return result;
  }

  #forget(): void {
    if (this.#provisional.size === 0) return;
    for (const [store, keys] of this.#provisional) for (const key of keys) store.delete(key);
    this.#provisional.clear();
  }
}
