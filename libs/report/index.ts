export * from './collect.js';
export * from './page.js';
