export * from './compiler.js';
export * from './facts.js';
export * from './hints.js';
export * from './provenances.js';
export * from './toolchain.js';
