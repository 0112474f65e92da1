export * from './baseline.js';
export * from './presets.js';
export * from './probes.js';
export * from './tools.js';
