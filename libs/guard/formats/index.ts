export * from './allowlist.js';
export * from './rules.js';
