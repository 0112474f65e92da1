export * from './child.js';
export * from './commands.js';
export * from './concurrency.js';
export * from './errors.js';
export type * from './language.js';
export * from './package-files.js';
export * from './source-files.js';
export * from './fetch.js';
export { openSources } from './pinned.js';
