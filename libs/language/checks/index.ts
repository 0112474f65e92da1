export { checkDerivation, outlineSchema } from './answers.js';
export * from './complete.js';
export { checkValue } from './definition.js';
