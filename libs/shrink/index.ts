export * from './all.js';
export type { Fault, Progress } from './problem.js';
export * from './reproduce.js';
export * from './shrink.js';
