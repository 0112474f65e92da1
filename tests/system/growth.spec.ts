// The answers on inputs that take a path of their own for their size. How long they take is in the benchmarks.
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import * as inputs from '../../tools/bench/growth/inputs.js';
import { cli, cliJson, PYTHON, wrapPython } from '../support/commands.js';
import { makeFolder, read, REPOSITORY, under, writeFiles, type Files } from '../support/folders.js';

async function provenancesIn(files: Files): Promise<Record<string, string>> {
  const { edges } = await cliJson(makeFolder(files), ['graph', '.']);
  return Object.fromEntries(
    edges.map((one: Record<string, string>) => [`${one.source} ${one.target}`, one.provenance]),
  );
}

describe('TypeScript', () => {
  test('a chain that is longer than the stack is followed to its end', async () => {
    const found = await provenancesIn({
      ...inputs.importsPassedOn(1500),
      'm0.ts': 'export interface a {}',
      'a.ts': "import { a } from './m1500';",
    });
    expect(new Set(Object.values(found))).toEqual(new Set(['type-hint']));
  });

  test.each([
    ['export *', inputs.starExports(6000), /^error: main\.ts: .*m6000\.ts, where 6,001 files/],
    ['extends', inputs.extendedConfigs(5000), /^error: tsconfig\.json: .*chain of "extends"/],
  ])('a chain of %s that the compiler cannot follow is refused by name', async (_, files, says) => {
    const root = makeFolder({ ...files, 'main.ts': "import { a } from './m6000';" });
    expect(await cli(root, ['graph', '.'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(says),
    });
  });

  test('a name that a barrel lacks counts as a value, unless it is used as a type', async () => {
    expect(
      await provenancesIn({
        'barrel.ts': 'export interface T {}',
        'called.ts': "import { a } from './barrel'; a();",
        'passed.ts': "export { b } from './barrel';",
        'real.ts': "import { T } from './barrel';",
        'typed.ts': "import { c } from './barrel'; let x: c;",
        'unused.ts': "import d from './barrel';",
      }),
    ).toEqual({
      'called.ts barrel.ts': 'module-import',
      'passed.ts barrel.ts': 'module-import',
      'real.ts barrel.ts': 'type-hint',
      'typed.ts barrel.ts': 'type-hint',
      'unused.ts barrel.ts': 'module-import',
    });
  });

  test('a file with hundreds of requires has the references that it has with one', async () => {
    const code = `const { a } = require('./a'); a.x;\nimport('./b').then((b) => b.b);\n/** @type {import('./b').B} */ let c; c.y;\n/** @import { B } from './b' */\n/** @type {B} */ let d; d.y;\n`;
    const referencesWith = async (padding: string) =>
      (
        await cliJson(
          makeFolder({
            'main.js': code + padding,
            'a.js': 'exports.a = { x: 1 };',
            'b.ts': 'export const b = 1; export interface B { y: 1 }',
          }),
          ['references', '.'],
        )
      ).references;
    const few = await referencesWith('');
    expect(few.flatMap(({ targets }: { targets: string[] }) => targets)).toEqual(
      expect.arrayContaining(['b.ts#b', 'b.ts#B.y']),
    );
    expect(await referencesWith(`// ${'require '.repeat(300)}`)).toEqual(few);
  });

  test('projects that share options do not share what one of them declares', async () => {
    const project = { 'tsconfig.json': {}, 'main.ts': "import { T } from '../lib/a'; known;" };
    const files = {
      'lib/a.ts': 'export {};',
      ...under('one', project),
      ...under('two', project),
      'one/more.ts':
        "export {}; declare module '../lib/a' { interface T {} } declare global { var known: 1 }",
    };
    expect(await provenancesIn(files)).toMatchObject({
      'one/main.ts lib/a.ts': 'type-hint',
      'two/main.ts lib/a.ts': 'module-import',
    });
    const { unknown } = await cliJson(makeFolder(files), ['references', '.']);
    expect(unknown).toMatchObject([
      { file: 'two/main.ts', name: 'T' },
      { file: 'two/main.ts', name: 'known' },
    ]);
  });
});

test('big Python files are parsed one at a time, also across fixtures and for references', async () => {
  const folder = writeFiles(makeFolder(), {
    log: '',
    'traced.py': `
import os, sys, time
sys.path.append(${JSON.stringify(join(REPOSITORY, 'python-helpers'))})
from oracle_helper import server
real = server.scan
def scan(source, **options):
    for word in ("start", "end") if len(source) > 1000 else ():
        with open(os.path.join(os.path.dirname(__file__), "log"), "a") as log:
            log.write(f"{word} {os.getpid()}\\n")
        time.sleep(0.2)
    return real(source, **options)
server.scan = scan
server.main()
`,
  });
  const before = `case "$*" in *main.py) exec '${PYTHON}' -B ${folder}/traced.py;; esac`;
  const fixture = (config: object) => ({
    'oracle.config.json': config,
    'a.py': `import b #${'x'.repeat(2 ** 20)}`,
    'b.py': `import c #${'x'.repeat(2 ** 20)}`,
    'c.py': '',
  });
  const root = makeFolder({
    ...under('one', fixture({})),
    ...under('two', fixture({ references: true, env: { OTHER_POOL: '1' } })),
  });
  const python = wrapPython(join(folder, 'python'), before);
  expect((await cli(root, ['update', '--no-cache', '--python', python])).exitCode).toBe(0);
  expect(JSON.parse(read(root, 'two/expected.json'))).toHaveLength(2);
  const log = read(folder, 'log');
  expect(log).toMatch(/^(start (\d+)\nend \2\n){4}$/);
  expect(new Set(log.match(/\d+/g)).size).toBe(4);
});
