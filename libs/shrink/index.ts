export * from './all.js';
export type { Fault } from './fault.js';
export type { Progress } from './problem.js';
export * from './reproduce.js';
export * from './shrink.js';
