// Frozen calls. A suite has tens of thousands, so each is one short line.
import * as z from 'zod';
import { closedObject, compareText } from '../../model/index.js';

export const callRowsSchema = z
  .record(z.string(), z.record(z.string(), z.array(z.string()).min(1)))
  .describe('By file, each call site with the ids of the definitions that it reached.');

export const frozenCallsSchema = closedObject({
  runs: z.int().describe('How many runs agreed.'),
  observed: z.string().describe('The version of what was observed.'),
  files: callRowsSchema,
});

export type CallRows = z.output<typeof callRowsSchema>;
export type FrozenCalls = z.output<typeof frozenCallsSchema>;

export interface CallRow {
  file: string;
  /** As `Box.open: read 3fa9c2d1`: the container, the name, and a digest of the statement. */
  site: string;
  targets: string[];
}

export const callRowKey = ({ file, site }: Omit<CallRow, 'targets'>): string => `${file}\0${site}`;

export const listCallRows = (files: CallRows): CallRow[] =>
  Object.entries(files).flatMap(([file, sites]) =>
    Object.entries(sites).map(([site, targets]) => ({ file, site, targets })),
  );

/** In the one order that is stored. */
export function groupCallRows(rows: readonly CallRow[]): CallRows {
  const files = new Map<string, [string, string[]][]>();
  const sorted = rows.toSorted(
    (left, right) => compareText(left.file, right.file) || compareText(left.site, right.site),
  );
  for (const { file, site, targets } of sorted) {
    if (!files.has(file)) files.set(file, []);
    files.get(file)!.push([site, targets.toSorted(compareText)]);
  }
  return Object.fromEntries([...files].map(([file, sites]) => [file, Object.fromEntries(sites)]));
}

/** JSON with each list on one line. */
export function toRowText(value: unknown, indent: string): string {
  if (Array.isArray(value)) return `[${value.map((one) => JSON.stringify(one)).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(
    ([key, one]) => `${inner}${JSON.stringify(key)}: ${toRowText(one, inner)}`,
  );
  return lines.length > 0 ? `{\n${lines.join(',\n')}\n${indent}}` : '{}';
}
