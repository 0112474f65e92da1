import { uniqueBy } from './collections.js';
import type { Diagnostic, EdgeRecord, Place } from './edge.js';

const HIGH_UNIT = /[\uD800-\uFFFF]/;

/** Orders by code point. `<` orders by UTF-16 unit, which puts an emoji before U+FF5E. */
export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  if (!HIGH_UNIT.test(left)) return left < right ? -1 : 1;
  const length = Math.min(left.length, right.length);
  let index = 0;
  while (index < length && left.charCodeAt(index) === right.charCodeAt(index)) index += 1;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

export function compareRecords(left: EdgeRecord, right: EdgeRecord): number {
  return (
    compareText(left.source, right.source) ||
    compareText(left.target, right.target) ||
    compareText(left.relation, right.relation)
  );
}

export const comparePlaces = (left: Place, right: Place): number =>
  (left.cell ?? 0) - (right.cell ?? 0) || left.line - right.line;

export function sortDiagnostics<One extends Diagnostic>(diagnostics: readonly One[]): One[] {
  const keyOf = ({ file, cell, line, message }: One): string =>
    [file, cell, line, message].join('\0');
  return uniqueBy(diagnostics, keyOf).sort(
    (left, right) =>
      compareText(left.file, right.file) ||
      comparePlaces(left, right) ||
      compareText(left.message, right.message),
  );
}
