import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { serializeFrozen } from '../../libs/crystallize/formats/index.js';
import { MERGE_KINDS } from '../../libs/merge/index.js';
import { generateTestModule, mergeOracleTexts, testGoldenSuite } from '../../tools/api/index.js';
import { cli, commitAll, git, makeRepository } from '../support/commands.js';
import { edge, makeFolder, read, REPOSITORY, under, writeFiles } from '../support/folders.js';

describe('the golden case', () =>
  testGoldenSuite(join(REPOSITORY, 'tests/golden/merge-driver'), test));

test.each([['merge', '--no-edit'], ['rebase']])(
  'git %s joins two regenerated fixtures with no conflict',
  async (...command) => {
    const folder = "-my [it's] é";
    const root = makeFolder(
      under(folder, { 'oracle.config.json': {}, 'a.py': '', 'b.py': '', 'c.py': '' }),
    );
    const change = async (files: Record<string, string>) => {
      await cli(writeFiles(root, under(folder, files)), ['update']);
      await commitAll(root);
    };
    await makeRepository(root);
    await change({});
    await git(root, 'branch', 'other');
    await change({ 'a.py': 'import c' });
    await git(root, 'checkout', '-q', 'other');
    await change({ 'b.py': 'import c' });
    await expect(git(root, ...command, 'main')).rejects.toThrow(/CONFLICT/);
    await git(root, command[0], '--abort');

    expect((await cli(root, ['doctor'])).stdout).toMatch(/lacks the merge driver/);
    await cli(root, ['merge-driver', 'install']);
    const installed = [read(root, '.gitattributes'), read(root, '.git/config')];
    await cli(root, ['merge-driver', 'install']);
    expect([read(root, '.gitattributes'), read(root, '.git/config')]).toEqual(installed);
    expect((await cli(root, ['doctor'])).stdout).toMatch(/merge driver is installed/);
    await git(root, ...command, 'main');
    expect((await cli(root, ['update'])).stdout).toMatch(/up to date/);
  },
);

test('the table, the git attributes and the docs name the same files', async () => {
  const root = makeFolder();
  await makeRepository(root);
  await cli(root, ['merge-driver', 'install']);
  const patterns = MERGE_KINDS.map(({ pattern }) => pattern);
  expect(
    read(root, '.gitattributes')
      .trim()
      .split('\n')
      .map((line) => line.split(' ')[0]),
  ).toEqual(patterns);
  expect(
    [...read(REPOSITORY, 'docs/merge.md').matchAll(/^\| `(.+?)`/gm)].map((match) => match[1]),
  ).toEqual(patterns);
  const samples = patterns.map(
    (pattern) => `deep/er/${pattern.replace('**/', '').replace('*', 'one')}`,
  );
  expect(
    (await execa('git', ['check-attr', 'merge', ...samples], { cwd: root })).stdout,
  ).not.toContain('unspecified');
});

const KINDS: [string, (names: string[]) => string, (text: string) => string[]][] = [
  [
    'expected.json',
    (names) => JSON.stringify(names.map((name) => edge('s', name))),
    (text) => JSON.parse(text).map((row: { target: string }) => row.target),
  ],
  [
    'oracle.overrides.json',
    (names) =>
      `{"manualEdges": [\n${names.map((name) => `// on ${name}\n${JSON.stringify(edge('s', name))}, // after ${name}\n`).join('')}]}`,
    (text) => parseJsonc(text).manualEdges?.map((row: { target: string }) => row.target) ?? [],
  ],
  [
    'oracle.baseline.json',
    (names) =>
      JSON.stringify({
        tools: { tool: { missed: names.map((target) => ({ source: 's', target })) } },
      }),
    (text) =>
      JSON.parse(text).tools.tool?.missed.map((row: { target: string }) => row.target) ?? [],
  ],
  [
    'oracle.allowlist/one.yaml',
    (names) =>
      `rows:\n${names.map((name) => `# on ${name}\n- file: ${name} # after ${name}\n  qualname: q\n  kind: cwd\n  count: 1\n  class: c\n  reason: r\n`).join('')}`,
    (text) => parseYaml(text).rows?.map((row: { file: string }) => row.file) ?? [],
  ],
];

test.each(KINDS)(
  'in %s the sides can be swapped, and no added row or comment is lost',
  async (path, write, rowsOf) => {
    const names = fc.shuffledSubarray([...'abcdefg']);
    const property = fc.asyncProperty(names, names, names, async (base, ours, theirs) => {
      const merged = await mergeOracleTexts(path, {
        base: write(base),
        ours: write(ours),
        theirs: write(theirs),
      });
      expect(
        await mergeOracleTexts(path, {
          base: write(base),
          ours: write(theirs),
          theirs: write(ours),
        }),
      ).toEqual(merged);
      const kept = [...'abcdefg'].filter((name) =>
        base.includes(name)
          ? ours.includes(name) && theirs.includes(name)
          : ours.includes(name) || theirs.includes(name),
      );
      expect([merged.conflicts, rowsOf(merged.text).sort()]).toEqual([0, kept]);
      const comments = write(['x']).includes(' on x')
        ? kept.flatMap((name) => [`after ${name}`, `on ${name}`])
        : [];
      expect((merged.text.match(/(on|after) \w$/gm) ?? []).sort()).toEqual(comments.sort());
    });
    await fc.assert(property, { seed: 10, numRuns: 150 });
  },
);

test.each(['passes *args on', '&why Anchored.'])(
  'the comments inside an allowlist row survive, with the reason "%s"',
  async (reason) => {
    const row = (name: string) =>
      `rows:\n- file: ${name} # first ${name}\n  qualname: q\n  # second ${name}\n  kind: cwd\n  count: 1\n  class: c\n  reason: ${reason}\n`;
    const sides = { base: '', ours: row('a'), theirs: row('b') };
    const { text } = await mergeOracleTexts('oracle.allowlist/one.yaml', sides);
    expect(text.match(/# .*/g)).toEqual(['# first a', '# second a', '# first b', '# second b']);
    expect(parseYaml(text).rows).toHaveLength(2);
  },
);

test('an override that is listed twice keeps both notes', async () => {
  const twice = ['one', 'two'].map((note) => ({ ...edge('a', 'b'), note }));
  const { text } = await mergeOracleTexts('oracle.overrides.json', {
    base: '{}',
    ours: JSON.stringify({ manualEdges: twice }),
    theirs: JSON.stringify({ manualEdges: [edge('a', 'c')] }),
  });
  expect(parseJsonc(text).manualEdges).toEqual([...twice, edge('a', 'c')]);
});

test('an edge that one side adds and the other suppresses is a conflict', async () => {
  const { text, conflicts } = await mergeOracleTexts('oracle.overrides.json', {
    base: '{}',
    ours: JSON.stringify({ manualEdges: [edge('a', 'b')] }),
    theirs: JSON.stringify({ suppressedEdges: [edge('a', 'b')] }),
  });
  const taking = (side: string) =>
    parseJsonc(text.replace(/<{7} ours\n([^]*?)={7}\n([^]*?)>{7} theirs\n/g, side));
  expect(conflicts).toBe(2);
  expect(taking('$1')).toEqual({ manualEdges: [edge('a', 'b')], suppressedEdges: [] });
  expect(taking('$2')).toEqual({ manualEdges: [], suppressedEdges: [edge('a', 'b')] });
});

test('a comment that ends up on two rows is kept once', async () => {
  const list = (...rows: string[]) =>
    `{\n  "manualEdges": [\n    // Why.\n${rows.map((name) => `    ${JSON.stringify(edge('s', name))}`).join(',\n')}\n  ]\n}\n`;
  const sides = { base: list('a', 'b'), ours: list('b'), theirs: list('c', 'a', 'b') };
  expect((await mergeOracleTexts('oracle.overrides.json', sides)).text).toBe(list('c', 'b'));
  const replaced = { base: list('a'), ours: list('b'), theirs: list('c') };
  expect(
    (await mergeOracleTexts('oracle.overrides.json', replaced)).text.match(/Why/g),
  ).toHaveLength(2);
});

describe.each(['oracle.frozen.json', 'test_oracle_frozen_run.py'])('a path in %s', (path) => {
  function write(surface: string, targets: string, observed: string) {
    const trajectories = [...targets].map((name) => ({
      step: surface === 'import' ? 'é\\U.py' : name,
      action: 'load',
      surface,
      method: 'CALL' as const,
      target: name,
      fields: [],
    }));
    const kind = surface === 'import' ? 'imports' : 'packs';
    const one = { kind, runs: 3, observed, trajectories } as const;
    return path.endsWith('.py')
      ? generateTestModule({ ...one, name: 'run', scenario: { claims: 'claims.py' } })
      : serializeFrozen({ run: { ...one, edges: [] } });
  }
  const merge = (surface: string, base: string, ours: string, theirs: string) =>
    mergeOracleTexts(path, {
      base: write(surface, base, '0'),
      ours: write(surface, ours, '1'),
      theirs: write(surface, theirs, '2'),
    });

  test.each([
    ['import', 'abc', 'abc', 'abc', 'abc'],
    ['import', 'ab', 'axb', 'aby', 'axby'],
    ['import', 'abc', 'bac', 'abcd', 'bacd'],
    ['api', 'abc', 'bac', 'abc', 'bac'],
  ])(
    'on the surface %s, %s as %s and as %s gives %s',
    async (surface, base, ours, theirs, merged) => {
      const result = { text: write(surface, merged, '1 and 2'), conflicts: 0 };
      expect([
        await merge(surface, base, ours, theirs),
        await merge(surface, base, theirs, ours),
      ]).toEqual([result, result]);
    },
  );

  test.each([
    ['import', 'abc', 'bac', 'acb'],
    ['import', 'ab', 'a', 'b'],
    ['api', 'a', 'axy', 'az'],
  ])(
    'on the surface %s, %s as %s and as %s is one conflict',
    async (surface, base, ours, theirs) => {
      const { text, conflicts } = await merge(surface, base, ours, theirs);
      const taking = (side: string) =>
        text.replace(/^<{7}.*\n([^]*?)^={7}\n([^]*?)^>{7}.*\n/m, side);
      expect([conflicts, taking('$1'), taking('$2')]).toEqual([
        1,
        write(surface, ours, '1 and 2'),
        write(surface, theirs, '1 and 2'),
      ]);
    },
  );
});

test.each([
  ['a driver', (command: string) => command, 12],
  ['a driver from an earlier release', (command: string) => command.replace(' %L', ''), 7],
])(
  'with conflict-marker-size=12, %s writes markers that are then refused',
  async (_, age, size) => {
    const root = makeFolder({ 'oracle.config.json': {}, 'a.ts': '', 'b.ts': '' });
    const note = (text: string) => {
      const manualEdges = [{ ...edge('a.ts', 'b.ts'), note: text }];
      return commitAll(writeFiles(root, { 'oracle.overrides.json': { manualEdges } }));
    };
    await makeRepository(writeFiles(root, { '.gitattributes': '* conflict-marker-size=12\n' }));
    await cli(root, ['merge-driver', 'install']);
    const key = 'merge.fixture-oracle.driver';
    await git(root, 'config', key, age(await git(root, 'config', key)));
    await note('base');
    await git(root, 'branch', 'other');
    await note('one');
    await git(root, 'checkout', '-q', 'other');
    await note('two');
    await expect(git(root, 'merge', 'main')).rejects.toThrow(/CONFLICT/);
    const markers = read(root, 'oracle.overrides.json').match(/^[<=>]+/gm);
    expect(markers).toEqual([...'<=>'].map((sign) => sign.repeat(size)));
    expect((await cli(root, ['generate'])).stderr).toMatch(/has git conflict markers/);
  },
);
