export * from './cases.js';
export * from './run.js';
