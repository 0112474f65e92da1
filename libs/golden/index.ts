export * from './golden.js';
export { identifySuite, openSuite, type Suite } from './suite.js';
