import { isSameValue } from '../files/index.js';
import { compareText, uniqueBy } from '../model/index.js';

export interface Sides<Value> {
  base: Value;
  ours: Value;
  theirs: Value;
}

export type Side = 'ours' | 'theirs';

export function mapSides<From, To>(
  { base, ours, theirs }: Sides<From>,
  convert: (value: From, side: keyof Sides<From>) => To,
): Sides<To> {
  return {
    base: convert(base, 'base'),
    ours: convert(ours, 'ours'),
    theirs: convert(theirs, 'theirs'),
  };
}

/** The side whose value stands, or `undefined` if they changed it in two ways. */
export function winnerOf({ base, ours, theirs }: Sides<unknown>): Side | undefined {
  if (isSameValue(base, ours)) return 'theirs';
  return isSameValue(base, theirs) || isSameValue(ours, theirs) ? 'ours' : undefined;
}

/** The order of the keys that all three have, on each side. */
export function sharedOrders(sides: Sides<readonly string[]>): Sides<string[]> {
  const sets = [sides.base, sides.ours, sides.theirs].map((keys) => new Set(keys));
  return mapSides(sides, (keys) => keys.filter((key) => sets.every((set) => set.has(key))));
}

/** Every key of the three, each addition after the row that it followed. The sides are equals. */
export function mergeOrder({ base, ours, theirs }: Sides<readonly string[]>): string[] {
  if (isSameValue(base, ours) || isSameValue(base, theirs))
    return [...new Set([...(isSameValue(base, ours) ? theirs : ours), ...base])];
  const known = new Set(base);
  const runsOf = (keys: readonly string[]): Map<string | undefined, string[]> => {
    let run: string[] = [];
    const runs = new Map<string | undefined, string[]>([[undefined, run]]);
    for (const key of keys) {
      if (known.has(key)) runs.set(key, (run = []));
      else run.push(key);
    }
    return runs;
  };
  const both = [runsOf(ours), runsOf(theirs)];
  const after = (key: string | undefined): string[] =>
    both
      .map((runs) => runs.get(key) ?? [])
      .sort((left, right) => compareText(left.join('\n'), right.join('\n')))
      .flat();
  const orders = sharedOrders({ base, ours, theirs });
  const shared = new Set(orders.base);
  // If one side alone has moved rows, they take its order.
  const moved = orders[winnerOf(orders) ?? 'base'].values();
  const order = base.map((key) => (shared.has(key) ? moved.next().value! : key));
  return [...new Set([...after(undefined), ...order.flatMap((key) => [key, ...after(key)])])];
}

/** Each row's three versions, in the merged order. A key that is there twice is two rows. */
export function alignRows<Row>(
  sides: Sides<readonly Row[]>,
  keyOf: (row: Row) => string,
): Sides<Row | undefined>[] {
  const maps = mapSides(sides, (rows) => {
    const seen = new Map<string, number>();
    return new Map(
      rows.map((row) => {
        const key = keyOf(row);
        seen.set(key, (seen.get(key) ?? 0) + 1);
        return [`${key}\0${seen.get(key)}`, row];
      }),
    );
  });
  return mergeOrder(mapSides(maps, (map) => [...map.keys()])).map((key) =>
    mapSides(maps, (map) => map.get(key)),
  );
}

/** A row that was changed in two ways goes to `favoured`. */
export function mergeRows<Row>(
  sides: Sides<readonly Row[]>,
  keyOf: (row: Row) => string,
  favoured: Side = 'ours',
): Row[] {
  return alignRows(sides, keyOf)
    .map((row) => row[winnerOf(row) ?? favoured])
    .filter((row) => row !== undefined);
}

export const mergeSets = <Row>(sides: Sides<readonly Row[]>, keyOf: (row: Row) => string): Row[] =>
  mergeRows(
    mapSides(sides, (rows) => uniqueBy(rows, keyOf)),
    keyOf,
  );

export const namesIn = ({ base, ours, theirs }: Sides<object>): string[] =>
  Object.keys({ ...base, ...ours, ...theirs });

export type Texts = Sides<{ text: string; label: string }>;

export interface Merged {
  text: string;
  conflicts: number;
}

/** Each side is whole lines. */
export const withMarkers = (ours: string, theirs: string): string =>
  `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`;

/** Gives the markers of `withMarkers` another length. */
export const resizeMarkers = (text: string, size: number): string =>
  text.replace(
    /^<{7} ours\n([^]*?)^={7}\n([^]*?)^>{7} theirs$/gm,
    (_, ours: string, theirs: string) =>
      `${'<'.repeat(size)} ours\n${ours}${'='.repeat(size)}\n${theirs}${'>'.repeat(size)} theirs`,
  );
