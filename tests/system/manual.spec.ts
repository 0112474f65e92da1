// Folders in a language that has no oracle.
import { describe, expect, test } from '@jest/globals';
import { cli, cliJson } from '../support/commands.js';
import { edge, exists, makeFolder, read, readJson, writeFiles } from '../support/folders.js';

// Not as `update` would write it, so that any rewriting shows.
const EXPECTED = '[ {"source": "A.kt", "target": "B.kt", "relation": "uses"} ] // by hand\n';
const KOTLIN = {
  'nx.json': {},
  'A.kt': '',
  'B.kt': '',
  'C.kt': '',
  'build.js': '',
  'expected.json': EXPECTED,
};
const refusal = (message: RegExp) => ({ exitCode: 2, stderr: expect.stringMatching(message) });

describe('a stray script', () => {
  test.each(['graph .', 'init .', 'update', 'check', 'score'])(
    'does not decide the language for %s',
    async (command) => {
      const config = command === 'init .' ? {} : { 'oracle.config.json': {} };
      const root = makeFolder({ ...KOTLIN, ...config, 'inferred.json': [] });
      expect(await cli(root, command.split(' '))).toMatchObject(
        refusal(/3 Kotlin files.*"manual"/),
      );
      expect(read(root, 'expected.json')).toBe(EXPECTED);
      expect(exists(root, 'oracle.config.json')).toBe(command !== 'init .');
    },
  );

  test('gives no perfect score and deletes no edge, even if its language is named', async () => {
    const root = makeFolder({
      ...KOTLIN,
      'oracle.config.json': { language: 'typescript' },
      'inferred.json': [],
    });
    expect(await cli(root, ['score'])).toMatchObject(refusal(/a score would say nothing/));
    expect(await cli(root, ['update'])).toMatchObject(refusal(/left as it is.*A\.kt → B\.kt/));
    expect(read(root, 'expected.json')).toBe(EXPECTED);

    writeFiles(root, { 'oracle.config.json': { language: 'typescript', exclude: ['*.kt'] } });
    expect(await cli(root, ['update'])).toMatchObject({ exitCode: 0, stderr: '' });
    expect(readJson(root, 'expected.json')).toEqual([]);
  });

  test('is not deleted from expected.json either, when the language of the rest is named', async () => {
    const expected = [edge('a.ts', 'b.ts')];
    const root = makeFolder({
      'oracle.config.json': { language: 'python' },
      'a.py': '',
      'a.ts': '',
      'expected.json': expected,
    });
    expect(await cli(root, ['update'])).toMatchObject(refusal(/left as it is.*a\.ts → b\.ts/));
    expect(readJson(root, 'expected.json')).toEqual(expected);
  });

  test('is no stray if it has edges, and the other files are a warning', async () => {
    const root = makeFolder({ ...KOTLIN, 'build.js': "require('./b')", 'b.js': '' });
    expect(await cliJson(root, ['graph', '.'])).toMatchObject({
      exitCode: 0,
      edges: [{ target: 'b.js' }],
      stderr: expect.stringContaining('leaves out 3 Kotlin files'),
    });
  });
});

test.each([{}, { language: 'kotlin' }, { language: 'kt' }])(
  'with %j a folder of Kotlin alone is told what can be done, and nothing about Python',
  async (config) => {
    const { stderr } = await cli(makeFolder({ 'A.kt': '', 'oracle.config.json': config }), [
      'graph',
      '.',
    ]);
    expect(stderr).toMatch(/no oracle for Kotlin.*"language": "manual"/);
    expect(stderr).not.toContain('Did you mean');
  },
);

describe('a manual fixture', () => {
  const manual = (files = {}) =>
    makeFolder({ ...KOTLIN, 'oracle.config.json': { language: 'manual' }, ...files });

  test('is scored against its own expected.json, and says so in every format', async () => {
    const root = manual({
      'inferred.json': [edge('A.kt', 'C.kt'), edge('A.kt', 'Gone.kt'), edge('A.kt', 'kotlin.io')],
    });
    expect(await cliJson(root, ['score'])).toMatchObject({
      exitCode: 1,
      results: [
        {
          truth: 'manual',
          phantoms: [{ target: 'C.kt' }, { target: 'Gone.kt' }],
          missed: [{ target: 'B.kt' }],
        },
      ],
    });
    for (const format of ['table', 'markdown', 'junit'])
      expect((await cli(root, ['score', '--summary', '--format', format])).stdout).toContain(
        'root (manual)',
      );
    writeFiles(root, { 'inferred.json': [edge('A.kt', 'B.kt')] });
    expect((await cli(root, ['score'])).exitCode).toBe(0);
    writeFiles(root, { 'expected.json': [] });
    expect((await cliJson(root, ['score', '--summary'])).unscored).toMatchObject([
      { status: 'stale' },
    ]);
  });

  test.each(['update', 'check', 'generate', 'graph . --format dot', 'report --out page.html'])(
    'is labelled by %s, and left as it is',
    async (command) => {
      const root = manual();
      const { exitCode, stdout, stderr } = await cli(root, command.split(' '));
      expect([exitCode, stdout + stderr]).toEqual([
        0,
        expect.stringContaining('no compiler has checked'),
      ]);
      expect(read(root, 'expected.json')).toBe(EXPECTED);
    },
  );

  test.each<[string, object, string, RegExp]>([
    [
      'an edge to a file that is gone',
      { 'expected.json': [edge('A.kt', 'D.kt')] },
      'check',
      /D\.kt does not exist/,
    ],
    [
      'an override',
      { 'oracle.overrides.json': { manualEdges: [edge('A.kt', 'C.kt')] } },
      'check',
      /whole truth/,
    ],
    ['a guard', { 'oracle.rules.json': { noCycles: true } }, 'guard', /no compiler/],
    [
      'shrinking',
      { 'oracle.tools.json': { tools: { mine: { command: ['true'] } } } },
      'shrink . --tool mine --hang --out ../new',
      /no compiler/,
    ],
  ])('refuses %s', async (_, files, command, message) => {
    expect(await cli(manual(files), command.split(' '))).toMatchObject(refusal(message));
  });
});
