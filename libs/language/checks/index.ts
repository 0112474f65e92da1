export { checkDerivation, problemInOutline } from './answers.js';
export { callPackage } from './calls.js';
export * from './complete.js';
