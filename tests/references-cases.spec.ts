import { describe } from '@jest/globals';
import { readMarkedCases, testMarkedCases } from './support/marked.js';

// The system tests run the others, on the newest Python.
describe.each(['python', 'typescript'])('the references of %s', (language) =>
  testMarkedCases(readMarkedCases(language).filter(({ oldestMinor }) => oldestMinor === 9)),
);
