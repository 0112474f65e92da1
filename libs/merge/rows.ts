import { digestValue } from '../fixture/index.js';
import { compareText } from '../graph/index.js';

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

const isSame = (left: unknown, right: unknown): boolean =>
  digestValue(left ?? null) === digestValue(right ?? null);

/** The side whose value stands, or `undefined` if they changed it in two ways. */
export function winnerOf({ base, ours, theirs }: Sides<unknown>): Side | undefined {
  if (isSame(base, ours)) return 'theirs';
  return isSame(base, theirs) || isSame(ours, theirs) ? 'ours' : undefined;
}

/** Every key of the three, each addition after the row that it followed. The sides are equals. */
export function mergeOrder({ base, ours, theirs }: Sides<readonly string[]>): string[] {
  if (isSame(base, ours) || isSame(base, theirs))
    return [...new Set([...(isSame(base, ours) ? theirs : ours), ...base])];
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
  return [...new Set([...after(undefined), ...base.flatMap((key) => [key, ...after(key)])])];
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

export interface Merged {
  text: string;
  conflicts: number;
}

/** Each side is whole lines. */
export const withMarkers = (ours: string, theirs: string): string =>
  `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`;
