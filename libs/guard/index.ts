export * from './census.js';
export * from './guard.js';
export * from './sarif.js';
export type { Violation } from './violation.js';
export { BlindError } from './blind-spots.js';
