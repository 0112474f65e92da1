export * from './calls.js';
export * from './frozen.js';
export * from './scenarios.js';
