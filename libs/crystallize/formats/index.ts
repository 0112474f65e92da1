export * from './frozen.js';
export * from './scenarios.js';
