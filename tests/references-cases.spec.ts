// `UPDATE_CASES=1` writes today's answers into the cases, for review.
import { writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { markCase, readMarkedCases, sourcesOf } from './support/marked.js';
import { referencesOfAll } from './support/references.js';

describe.each(['python', 'typescript'])('the references of %s', (language) => {
  // The system tests run the others, on the newest Python.
  const cases = readMarkedCases(language).filter(({ oldestMinor }) => oldestMinor === 9);
  let referencesOf: Awaited<ReturnType<typeof referencesOfAll>>;

  beforeAll(async () => {
    const fixtures = cases.flatMap((one) => [
      [one.name, sourcesOf(one)],
      [`${one.name}-windows`, sourcesOf(one, '\uFEFF', '\r\n')],
    ]);
    referencesOf = await referencesOfAll(Object.fromEntries(fixtures));
  });

  test.each(cases)('$name, also with CRLF and a byte order mark', (one) => {
    const marked = markCase(one, referencesOf(one.name));
    if (process.env.UPDATE_CASES) writeFileSync(one.path, marked);
    expect(marked).toBe(one.text);
    expect(referencesOf(`${one.name}-windows`)).toEqual(referencesOf(one.name));
  });
});
