import { expect, test } from '@jest/globals';
import { siteExcerpt, spellingsOf } from './excerpts.js';

const FILES = { extensions: [], folderModules: ['__init__.py', 'index.ts'] };

test.each([
  ['import b  # sad :(\nx = 1', 'b.py', 'import «b»  # sad :('],
  ['import b; s = "("\nx = 1', 'b.py', 'import «b»; s = "("'],
  ["import './b'; // (\nlet x;", 'b.ts', "import './«b»'; // ("],
  ['import ab, \\\n  b\nx = 1', 'b.py', 'import ab, \\\n  «b»'],
  ['    from p import (  # b\n      b,\n    )\nx', 'p/b.py', 'from p import (  # b\n  «b»,\n)'],
  ['from p.q import q', 'src/p/q/__init__.py', 'from «p.q» import q'],
  ["import { b } from '../b.js';", 'lib/b.ts', "import { b } from '../«b».js';"],
  [`import {\n${'a,\n'.repeat(9)}} from '@x';\nz`, 'y/index.ts', "import {\n…\n} from «'@x'»;"],
  [
    `${'😀'.repeat(150)} b ${'😀'.repeat(150)}`,
    'b.py',
    `…${'😀'.repeat(99)} «b» ${'😀'.repeat(99)}…`,
  ],
  ['load(b\nx = 1', 'b.py', 'load(«b»'],
])('the excerpt of %j shows the name of %s', (text, target, expected) => {
  const [before, name, after] = siteExcerpt(text.split('\n'), 1, spellingsOf(FILES, target));
  expect(`${before}«${name}»${after}`).toBe(expected);
});
