/** Tries lists side by side, and gives the index of the first that still shows the fault, or -1. */
export type Attempt<Item> = (...lists: Item[][]) => Promise<number>;

/**
 * Binary reduction. The shortest prefix that shows the fault ends in an item that is needed, so
 * each needed item costs about log2(n) tries. All of `items` must show it, likeliest first.
 */
export async function reduceByPrefix<Item>(
  items: readonly Item[],
  attempt: Attempt<Item>,
): Promise<Item[]> {
  const needed: Item[] = [];
  const shows = async (length: number): Promise<boolean> =>
    (await attempt([...needed, ...items.slice(0, length)])) === 0;
  for (let open = items.length; open > 0 && !(await shows(0));) {
    let [tooShort, enough] = [0, open];
    while (enough - tooShort > 1) {
      const middle = (tooShort + enough) >> 1;
      if (await shows(middle)) enough = middle;
      else tooShort = middle;
    }
    open = enough - 1;
    needed.push(items[open]!);
  }
  return needed;
}

/** Takes out runs of items, from `size` long down to single ones, trying `jobs` at a time. */
export async function reduceByChunks<Item>(
  items: readonly Item[],
  attempt: Attempt<Item>,
  jobs: number,
  size = items.length,
): Promise<Item[]> {
  let kept = [...items];
  for (; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    // Pairs overlap, since a clause and its body can only go together.
    const step = size === 2 ? 1 : size;
    for (let start = 0; start < kept.length;) {
      const starts = Array.from({ length: jobs }, (_, index) => start + index * step).filter(
        (one) => one < kept.length,
      );
      const lists = starts.map((one) => kept.toSpliced(one, size));
      const winner = await attempt(...lists);
      kept = lists[winner] ?? kept;
      start = starts[winner] ?? start + starts.length * step;
    }
  }
  return kept;
}
