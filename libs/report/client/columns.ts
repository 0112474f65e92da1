// Rows compress far better column by column, and a rising column as the steps between its numbers.

/** The first `rising` columns are numbers that seldom fall from one row to the next. */
export interface Columns<Row extends unknown[]> {
  rising: number;
  columns: Row[number][][];
}

export function toColumns<Row extends unknown[]>(
  rows: readonly Row[],
  rising: number,
): Columns<Row> {
  const columns = (rows[0] ?? []).map((_, at) =>
    rows.map((row, index) =>
      at < rising ? (row[at] as number) - ((rows[index - 1]?.[at] as number) ?? 0) : row[at],
    ),
  );
  return { rising, columns };
}

/** Only the rows that are kept take memory, so a search of a million is quick. */
export function toRows<Row extends unknown[]>(
  { rising, columns }: Columns<Row>,
  isKept: (row: Row) => boolean = () => true,
): Row[] {
  const rows: Row[] = [];
  const row: unknown[] = columns.map(() => 0);
  for (let index = 0; index < (columns[0]?.length ?? 0); index += 1) {
    for (let at = 0; at < columns.length; at += 1) {
      const value = columns[at]![index];
      row[at] = at < rising ? (row[at] as number) + (value as number) : value;
    }
    if (isKept(row as Row)) rows.push([...row] as Row);
  }
  return rows;
}
