import { describe } from '@jest/globals';
import { readMarkedCases, testMarkedCases } from '../support/marked.js';

describe.each(['go', 'java', 'c', 'csharp', 'rust', 'ruby'])('the references of %s', (language) =>
  testMarkedCases(readMarkedCases(language)),
);
