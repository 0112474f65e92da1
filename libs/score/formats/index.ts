export * from './baseline.js';
export * from './probes.js';
export * from './tools.js';
