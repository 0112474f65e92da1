import { toRecords } from './edge-kind.js';
import type { EdgeRecord } from './edge.js';

/** The text of every generated JSON file: two-space indents and a last newline. */
export function serializeJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The text of `expected.json`: sorted, unique, and only `source`, `target` and `relation`. */
export function serializeEdges(edges: readonly EdgeRecord[]): string {
  return serializeJson(toRecords(edges));
}
