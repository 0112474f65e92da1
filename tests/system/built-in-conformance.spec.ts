import { expect, test } from '@jest/globals';
import { runCases } from '../../libs/language/conformance/index.js';
import { BUILT_IN } from '../../libs/language/registry/index.js';
import { readCases } from '../support/cases.js';

test.each(BUILT_IN.languages.filter(({ name }) => name !== 'manual'))(
  'the built-in $name passes the kit on its own cases',
  async (language) => {
    // The spec of Python's versions runs the cases that need a newer one.
    const cases = readCases(language.name).filter(({ oldestMinor }) => oldestMinor === 9);
    expect(cases.length).toBeGreaterThan(20);
    expect((await runCases(language, cases)).filter(({ passed }) => !passed)).toEqual([]);
  },
);
