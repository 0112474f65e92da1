import { describe, expect, test } from '@jest/globals';
import { CALL_CASES } from '../support/call-cases.js';
import { EXITS_WELL, freezeCalls, observedIn, WITH_PYTEST } from '../support/calls.js';
import { makeFolder } from '../support/folders.js';
import { NEWEST } from '../support/pythons.js';

describe.each([WITH_PYTEST, NEWEST])('what a call is seen to reach, on %s', (python) => {
  test.each(Object.entries(CALL_CASES))('%s', async (_, { text, encoding }) => {
    const root = makeFolder({
      'oracle.scenarios.json': { scenarios: { run: { entry: 'main.py', claims: 'claims.py' } } },
      'claims.py': EXITS_WELL,
      'hidden.py': 'def hide(value): return value\n',
      'main.py': Buffer.from(text, encoding),
    });
    const marked = text
      .split(/\r?\n/)
      .flatMap((line, index) =>
        (/# (.* -> .*)/.exec(line)?.[1].split('; ') ?? []).map((mark) => `${index + 1}: ${mark}`),
      );
    const observed = await observedIn(await freezeCalls(root, python), python);
    expect(
      observed.map(({ line, name, targets }) =>
        `${line}: ${name} -> ${targets.join(', ')}`.replaceAll('main.py#', ''),
      ),
    ).toEqual(marked);
  });
});
