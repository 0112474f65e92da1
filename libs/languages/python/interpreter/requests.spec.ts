import { expect, test } from '@jest/globals';
import { parseVersion, satisfies } from './requests.js';

const PYTHONS = ['3.11.9', '3.12.0', '3.12.4', '3.13.0-candidate1', 'pypy 3.11.9'];

test.each([
  ['3.12 cp312 312 python3.12 Python@3.12 cpython-3.12 3.12t 3.12+debug 3.12-dev', '3.12.0 3.12.4'],
  ['>=3.12,<3.13 cpython>=3.12,<3.13 ==3.12.* ==3.12 ~=3.12.0 >3.11.9,<=3.12.4', '3.12.0 3.12.4'],
  ['3.12.4 3.12.4d cpython-3.12.4-linux-x86_64-gnu >3.12,<3.13 ~=3.12.1', '3.12.4'],
  ['>=3.12,<=3.12 >=3.12,!=3.12.4,!=3.13.*', '3.12.0'],
  ['>=3.13 3.13.0rc1', '3.13.0-candidate1'],
  ['~=3.12', '3.12.0 3.12.4 3.13.0-candidate1'],
  ['pypy pp311 pypy3.11-7.3.19 pypy>=3.9', 'pypy 3.11.9'],
  ['3 python3 any', PYTHONS.join(' ')],
  ['3.1 cp31 graalpy <3.11', ''],
])('each of %s takes %s', (requests, expected) => {
  for (const text of requests.split(' ')) {
    const taken = PYTHONS.filter((one) => {
      const [version, implementation = 'cpython'] = one.split(' ').reverse();
      return satisfies(parseVersion(text)!, { implementation, version });
    });
    expect([text, taken.join(' ')]).toEqual([text, expected]);
  }
});

test.each(['shop', 'miniconda3-latest', 'cpp', '>=3.x', '=>3.12'])('%s is no version', (text) => {
  expect(parseVersion(text)).toBeUndefined();
});
