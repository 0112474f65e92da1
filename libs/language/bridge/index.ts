export * from './byte-text.js';
export * from './compiler.js';
export * from './facts.js';
export * from './hints.js';
export * from './nesting.js';
export * from './provenances.js';
export * from './toolchain-compiler.js';
export * from './toolchain.js';
