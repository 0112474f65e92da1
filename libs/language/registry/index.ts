export * from './built-in.js';
export * from './listing.js';
export * from './registry.js';
export * from './workspace.js';
export * from './lacking.js';
