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

export function toRows<Row extends unknown[]>({ rising, columns }: Columns<Row>): Row[] {
  const totals = new Array<number>(rising).fill(0);
  return (columns[0] ?? []).map(
    (_, index) =>
      columns.map((column, at) =>
        at < rising ? (totals[at]! += column[index] as number) : column[index],
      ) as Row,
  );
}
