import { describe, expect, test } from '@jest/globals';
import type { References } from '../../libs/model/index.js';
import { cli } from '../support/commands.js';
import { makeFolder, type Files } from '../support/folders.js';

async function printedFor(files: Files) {
  const { stdout, stderr, exitCode } = await cli(makeFolder(files), ['references', '.']);
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}

const referencesOf = async (files: Files): Promise<References> =>
  JSON.parse(await printedFor(files));

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

function answersIn({ references, unknown }: References, at: string) {
  return [
    ...references.filter(({ file }) => file === at).map((one) => `${one.name} ${one.targets}`),
    ...unknown.filter(({ file }) => file === at).map((one) => `${one.name} ${one.reason}`),
  ];
}

describe("TypeScript's references", () => {
  const sound = { 'sound.ts': 'export const a = { b: 1 }; a.b;' };
  const SOUND = ['a sound.ts#a', 'b sound.ts#a.b'];

  test('are unknown in and from a file that is too deep to bind', async () => {
    const found = await referencesOf({
      ...sound,
      'deep.ts': `export const text = ''; text${'.trim()'.repeat(2000)};`,
      'main.ts': "import { text } from './deep';",
    });
    expect(new Set(answersIn(found, 'deep.ts'))).toEqual(
      new Set(['text too-deep', 'trim too-deep']),
    );
    expect(answersIn(found, 'main.ts')).toEqual(['./deep deep.ts', 'text too-deep']);
    expect(answersIn(found, 'sound.ts')).toEqual(SOUND);
  });

  test('are unknown in a file on which the checker runs out of stack, and in no other', async () => {
    const chain = times(5000, (index) => `function f${index}() { return f${index + 1}(); }`);
    const found = await referencesOf({
      ...sound,
      'chain.ts': `export const a = f0().b;\n${chain.join('\n')}`,
    });
    expect(found.diagnostics).toMatchObject([{ kind: 'too-deep', file: 'chain.ts' }]);
    expect(answersIn(found, 'chain.ts')).toContain('b too-deep');
    expect(answersIn(found, 'sound.ts')).toEqual(SOUND);
  });

  test('follow a long chain of re-exports for a hundred steps', async () => {
    const chain = times(3000, (index) => [`m${index + 1}.ts`, `export { a } from './m${index}';`]);
    const found = await referencesOf({
      'm0.ts': 'export const a = 1;',
      ...Object.fromEntries(chain),
    });
    expect(answersIn(found, 'm100.ts')).toContain('a m0.ts#a');
    expect(answersIn(found, 'm3000.ts')).toContain('a too-deep');
    expect(found.diagnostics).toEqual([]);
  });

  test('are unknown from a JSON file that is too deep', async () => {
    const found = await referencesOf({
      'deep.json': `${'{"a":'.repeat(20000)}1${'}'.repeat(20000)}`,
      'main.ts': "import data from './deep.json';",
    });
    expect(answersIn(found, 'main.ts')).toEqual(['./deep.json deep.json', 'data excluded']);
  });

  test('are the same bytes at any path', async () => {
    const files = { ...sound, 'main.js': "const { a } = require('./sound'); a.b.toFixed();" };
    const printed = await printedFor(files);
    expect(printed).toContain('sound.ts#a.b');
    expect(await printedFor(files)).toBe(printed);
  });
});
