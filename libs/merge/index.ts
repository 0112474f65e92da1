export * from './install.js';
export * from './merge.js';
export type { Merged, Sides } from './rows.js';
export { MERGE_KINDS } from './table.js';
