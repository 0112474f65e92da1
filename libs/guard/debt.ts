// What the two gates have in common: each finds sites, and the allowlist has a row for each group.
import type { Caps, RowSubject } from './formats/index.js';
import type { Violation } from './violation.js';

/** The sites that one row would allow. */
export interface Debt {
  subject: RowSubject;
  count: number;
  /** What its row says when it is adopted. */
  reason: string;
}

export interface Gate {
  /** The list of a shard that holds its rows. */
  section: 'rows' | 'imports';
  /** By `rowKey`. */
  debts: ReadonlyMap<string, Debt>;
  caps: Caps;
  /** It saw all that it must. If not, nothing is adopted, and none of its rows is pruned. */
  isSound: boolean;
  /** Whether a file's debts are known, so that a row with none is stale. */
  knows(file: string): boolean;
  /** The violations that are left, given how many sites the row with each key allows. */
  violations(allowed: ReadonlyMap<string, number>): Violation[];
  warnings: string[];
}

export const STATE_RULE = 'global-state';
export const TRANSITIONAL = 'transitional';

export const ruleOf = (row: RowSubject): string => ('rule' in row ? row.rule : STATE_RULE);

export const describeTally = (sites: number, most = 0): string =>
  most > 0 ? ` (${sites} here, and ${most} allowed)` : '';
