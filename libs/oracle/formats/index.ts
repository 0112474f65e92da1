export * from './config.js';
export * from './expected.js';
export * from './overrides.js';
export * from './results.js';
export * from './reviewed.js';
