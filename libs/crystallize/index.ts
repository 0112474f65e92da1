export { observeCalls } from './calls/observe.js';
export { watchCalls } from './calls/watch.js';
export * from './capture.js';
export * from './freeze.js';
export { observe, type Observation } from './observe.js';
export * from './replay.js';
export { generateTestModule, openForScenarios } from './scenarios.js';
export { assessStability, type Stability } from './stability.js';
export * from './thaw.js';
