import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { guard, InputError, oracleMatchers, score, shrink } from '../tools/api/index.js';
import { exists, makeFolder, read, under } from './support/folders.js';
import { NAMESAKES, server, withApp } from './support/servers.js';

declare module 'expect' {
  interface Matchers<R> {
    toMatchOracle: import('../tools/api/index.js').OracleMatchers<R>['toMatchOracle'];
  }
}

expect.extend(oracleMatchers);

const app = () => join(makeFolder({ 'nx.json': {}, ...under('app', NAMESAKES) }), 'app');

/** It knows modules, and members of them. By name alone, the first file that has a member wins. */
const resolver = (isByName: boolean) => ({
  facts: ['references' as const],
  run: ({ root, files }: { root: string; files: string[] }) => {
    const linesOf = (file: string) => (files.includes(file) ? read(root, file).split('\n') : []);
    const find = (name: string, homes: string[]) =>
      homes
        .map((file) => ({
          file,
          line: 1 + linesOf(file).findIndex((text) => text.replace('def ', '').startsWith(name)),
        }))
        .find(({ line }) => line > 0);
    return files.flatMap((file) =>
      linesOf(file).flatMap((text, at) =>
        [...text.matchAll(/(?<=(\w+)\.)\w+|\w+/g)].flatMap(({ 0: name, 1: owner, index }) => {
          const target = files.includes(`${name}.py`)
            ? { file: `${name}.py`, line: 1 }
            : owner && find(name, isByName ? files : [`${owner}.py`]);
          return target ? [{ file, line: at + 1, column: index + 1, target }] : [];
        }),
      ),
    );
  },
});

describe('score', () => {
  test('a function is a tool, and gives edges unless it says otherwise', async () => {
    const tool = async () => ({ 'main.py': ['net.py', 'disk.py'] });
    expect(await score({ fixtureRoot: app(), tool })).toMatchObject({
      passed: false,
      phantoms: [{ source: 'main.py', target: 'disk.py' }],
    });
  });

  test('a name is that of a tool in the workspace', async () => {
    const fixtureRoot = join(withApp(server([])), 'app');
    expect(await score({ fixtureRoot, tool: 'mine' })).toMatchObject({ passed: true });
    await expect(score({ fixtureRoot, tool: 'mien' })).rejects.toThrow('"mine"');
  });

  test('a baseline can be written', async () => {
    const options = { fixtureRoot: app(), tool: resolver(true) };
    expect((await score(options)).passed).toBe(false);
    await score({ ...options, updateBaseline: true });
    expect((await score(options)).passed).toBe(true);
  });

  test.each([
    {},
    { run: () => [], minRecal: 1 },
    { run: () => [], preset: 'ruff' },
    { run: 3 },
    undefined,
  ])('the tool %j is refused', (tool) =>
    expect(score({ fixtureRoot: app(), tool: tool as never })).rejects.toThrow(InputError),
  );
});

describe('the matcher', () => {
  test('passes a right tool, and shows the findings of a wrong one', async () => {
    await expect(resolver(false)).toMatchOracle(app());
    await expect(expect(resolver(true)).toMatchOracle(app())).rejects.toThrow(
      /main\.py:3:16\n.*\n +\^\^\^\^/,
    );
  });

  test('does not pass under .not when the tool throws', async () => {
    const tool = () => JSON.parse('{');
    await expect(expect(tool).not.toMatchOracle(app())).rejects.toThrow('tool threw');
  });
});

test('shrink takes a finding of score, and its fixture passes once the tool is mended', async () => {
  const fixtureRoot = app();
  const [tool, out] = [resolver(true), join(fixtureRoot, '../small')];
  const { references } = await score({ fixtureRoot, tool });
  await expect(shrink({ fixtureRoot, tool, out })).rejects.toThrow('give one of');
  expect(exists(out)).toBe(false);
  expect(await shrink({ fixtureRoot, tool, out, at: references!.wrong[0] })).toMatchObject({
    files: ['disk.py', 'main.py', 'net.py'],
    minimal: true,
  });
  expect(read(out, 'net.py')).toBe('def load(): pass\n');
  await expect(tool).not.toMatchOracle(out);
  await expect(resolver(false)).toMatchOracle(out);
});

test('guard gives the violations of a folder', async () => {
  const rules = { noCycles: true };
  const check = (b: string) =>
    guard({
      fixtureRoot: makeFolder({ 'oracle.rules.json': rules, 'a.py': 'import b\n', 'b.py': b }),
    });
  expect(await check('')).toEqual({ passed: true, violations: [] });
  expect(await check('import a\n')).toMatchObject({
    passed: false,
    violations: [{ file: 'a.py', line: 1 }, { file: 'b.py' }],
  });
  await expect(check('import (\n')).rejects.toThrow('b.py');
});
