import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { cli, cliJson, makeRepository, waitFor } from '../support/commands.js';
import {
  edge,
  exists,
  list,
  makeFolder,
  read,
  readJson,
  snapshot,
  under,
  writeFiles,
  type Files,
} from '../support/folders.js';
import { LINKS_ALL, LINKS_NONE, replant, shrinkCorpus, withTool } from '../support/tools.js';

const SOURCE = `"""The start."""
import p1.m1

class Box:
    size = 1; name = "box"

    @property
    def open(self):
        try:
            # Pick a logger.
            log = getLogger("p2.m2")
        except OSError:
            from p3 import m3
        return 1
`;

function corpus(amount: number, files: Files = {}) {
  const chain = Array.from({ length: amount }, (_, index) => [
    `p${index % 7}/m${index}.py`,
    `import ${index + 1 < amount ? `p${(index + 1) % 7}.m${index + 1}` : 'os'}\nVALUE = ${index}\n`,
  ]);
  return under('corpus', {
    'oracle.config.json': {},
    ...Object.fromEntries(chain),
    'main.py': SOURCE,
    ...files,
  });
}

const STRINGS = 'linkAll(/getLogger\\("(.+)"/g);';
const FROM =
  'linkAll({ [Symbol.matchAll]: (all) => [...all.matchAll(/from (\\w+) import (\\w+)/g)].map(([, a, b]) => [0, a + "." + b]) });';
const pair = (target: string, source = 'main.py') => ['--source', source, '--target', target];
const shrink = (root: string, ...args: string[]) => cliJson(root, shrinkCorpus('new', ...args));
const scoreNew = async (root: string) => (await cli(root, ['score', 'new'])).exitCode;

describe('a round trip', () => {
  const digest = (text: string) => createHash('sha256').update(text).digest('hex');
  const plugin = (name: string) => ({
    name,
    sha256: digest(name),
    args: [`--plugin={package:${name}}`],
  });
  const transition = {
    registry: 'registry',
    packages: [plugin('logs'), plugin('other')],
    prepare: [
      ['touch', 'warm'],
      ['touch', 'old-index'],
    ],
    capabilities: { strings: { args: ['--strings'] }, bridge: { env: { BRIDGE: '1' } } },
    claims: ['*.py', 'p*/**'],
  };

  test.each<[string, string, object, string, string[], object]>([
    ['a phantom', FROM + STRINGS, {}, 'p2/m2.py', [], { kind: 'phantom', origin: { line: 11 } }],
    ['a missed edge', '', {}, 'p3/m3.py', [], { kind: 'missed', origin: { line: 13 } }],
    [
      'a fault that needs a distant file',
      `${FROM} if (known.has('p6/m90.py') && text('p6/m90.py').includes('VALUE')) ${STRINGS}`,
      {},
      'p2/m2.py',
      ['p6/m90.py'],
      {},
    ],
    [
      'a fault that needs a package and a transition',
      `${FROM} if (has('--strings') && /logs-1/.test(process.argv) && fs.existsSync('old-index')) ${STRINGS}`,
      transition,
      'p2/m2.py',
      [],
      {
        capabilities: ['strings'],
        claims: ['*.py'],
        packages: [{ name: 'logs', sha256: digest('logs'), origin: 'registry/logs-1.tgz' }],
        prepare: [['touch', 'old-index']],
        exercised: ['capability', 'claim', 'package', 'prepare'].map((kind) => ({
          part: expect.stringContaining(kind),
          removed: expect.arrayContaining([{ source: 'main.py', target: 'p2/m2.py' }]),
        })),
      },
    ],
  ])(
    '%s is found, shrunk, and fails until it is fixed',
    async (_, defect, declaration, target, more, finding) => {
      const root = withTool(
        { ...corpus(100), 'registry/logs-1.tgz': 'logs', 'registry/other-1.tgz': 'other' },
        defect,
        declaration,
      );
      const commit = await makeRepository(root);
      const before = snapshot(join(root, 'corpus'));
      expect((await cliJson(root, ['score'])).results[0].findings).toMatchObject([
        { source: 'main.py', target },
      ]);

      const result = await shrink(root, ...pair(target));
      expect(result).toMatchObject({
        exitCode: 0,
        minimal: true,
        files: ['main.py', target, ...more],
        controls: ['control_used.py', 'control_user.py'],
      });
      expect(result.stderr).toMatch(
        /^warning: The lines that remain are under the corpus's licence[^\n]*\n$/,
      );
      expect(snapshot(join(root, 'corpus'))).toEqual(before);
      expect([
        read(root, 'new/main.py').trim().split('\n').length,
        read(root, 'new', target),
      ]).toEqual([1, '']);
      expect(readJson(root, 'new/oracle.finding.json')).toMatchObject(finding);
      expect(read(root, 'new/oracle.toml')).toMatch(
        new RegExp(`\\(corpus\\) at ${commit}, main\\.py:1[13]`),
      );

      expect((await cli(root, ['check', 'new'])).exitCode).toBe(0);
      expect([await scoreNew(root), (await cli(root, ['reproduce', 'new'])).exitCode]).toEqual([
        1, 1,
      ]);
      replant(root, FROM);
      expect([await scoreNew(root), (await cli(root, ['reproduce', 'new'])).exitCode]).toEqual([
        0, 0,
      ]);
      for (const trivial of [LINKS_ALL, LINKS_NONE]) {
        const [{ probes }] = (await cliJson(replant(root, trivial), ['score', 'new'])).results;
        expect(probes).toContainEqual(expect.objectContaining({ passed: false }));
      }
    },
  );

  test('a package with another digest is refused, and reproduce says what differs', async () => {
    const declaration = {
      registry: 'registry',
      packages: [plugin('logs')],
      version: ['cat', 'version'],
    };
    const root = withTool(
      { ...corpus(4), 'registry/logs': 'logs', version: '1' },
      `if (/logs/.test(process.argv)) ${STRINGS}`,
      declaration,
    );
    await shrink(root, ...pair('p2/m2.py'), '--baseline', '--line', '77');
    expect([await scoreNew(root), read(root, 'new/oracle.toml')]).toEqual([
      0,
      expect.stringContaining('main.py:77'),
    ]);
    expect((await cli(writeFiles(root, { version: '2' }), ['reproduce', 'new'])).stdout).toMatch(
      /version was 1, and is 2[^]*Still there/,
    );
    const tools = read(root, 'oracle.tools.json');
    writeFiles(root, { 'oracle.tools.json': tools.replaceAll('logs', 'renamed') });
    for (const command of ['reproduce', 'score'])
      expect((await cli(root, [command, 'new'])).stderr).toMatch(/no longer declares/);
    writeFiles(root, { 'oracle.tools.json': tools });
    expect(
      await cli(writeFiles(root, { 'registry/logs': 'swapped' }), ['reproduce', 'new']),
    ).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(digest('swapped')) });
  });
});

test('three needed files among 5,000 take at most 60 runs to find, and every run is counted', async () => {
  const needed = ['p1/m4999.py', 'p3/m2502.py', 'p5/m1230.py'];
  const log = join(makeFolder(), 'runs');
  const script = `echo >> ${log}; ls ${needed.join(' ')} >/dev/null 2>&1 && echo '{"main.py": ["p2/m2.py"], "control_user.py": ["control_used.py"]}' || echo '{}'`;
  const root = withTool(corpus(5000), '', { command: ['sh', '-c', script], format: 'map' });
  const { files, runs } = await shrink(root, ...pair('p2/m2.py'));
  expect(files).toEqual(['main.py', 'p2/m2.py', ...needed].sort());
  expect(runs.files).toBeLessThanOrEqual(60);
  expect(runs.total).toBe(read(log).length);
});

test('TypeScript is cut along its tree, and needed configs and companions stay', async () => {
  const source =
    "import { b } from './b';\nexport class A {\n  x = 'é';\n  go() { b(); if (b) { see('./c'); b(); } }\n}\n";
  const files = {
    'a.ts': source,
    'b.ts': '',
    'c.ts': 'export {};\n',
    'c.ts.map': '{}',
    'b.ts.map': '{}',
    'conf/on.json': {},
    'conf/off.json': {},
  };
  const defect = `if (fs.existsSync('conf/on.json')) linkAll(/see\\('(.+?)'/g);`;
  const root = withTool(under('corpus', files), defect, { companions: [['*.ts', '*.ts.map']] });
  expect((await shrink(root, ...pair('c.ts', 'a.ts'))).files).toEqual([
    'a.ts',
    'c.ts',
    'c.ts.map',
    'conf/on.json',
  ]);
  expect(read(root, 'new/a.ts')).toBe("see('./c');\n");
  expect([await scoreNew(root), await scoreNew(replant(root))]).toEqual([1, 0]);
});

test.each([
  [
    'a crash',
    ['--crash', 'bad value'],
    `if (files.some((file) => /VALUE = 5$/m.test(text(file)))) throw new Error('bad ' + 'value'); if (files.length < 1) throw new Error('other');`,
  ],
  [
    'a hang',
    ['--hang', '--timeout', '1.5'],
    `if (files.some((file) => /VALUE = 5$/m.test(text(file)))) for (;;);`,
  ],
])('%s needs no pair', async (_, args, defect) => {
  const root = withTool(corpus(6), defect, { timeout: 1.5 });
  expect(await shrink(root, ...args)).toMatchObject({ exitCode: 0, files: ['p5/m5.py'] });
  expect(read(root, 'new/p5/m5.py')).toBe('VALUE = 5\n');
  expect((await cli(root, ['reproduce', 'new'])).exitCode).toBe(1);
  expect(await scoreNew(replant(root))).toBe(0);
});

describe('stopping early', () => {
  const resume = (root: string) => cliJson(root, ['shrink', 'new', '--resume', '--out', 'done']);

  test('a budget keeps the best so far, which can be resumed', async () => {
    const root = withTool(corpus(20), STRINGS);
    expect(await shrink(root, ...pair('p2/m2.py'), '--max-runs', '12')).toMatchObject({
      minimal: false,
      runs: { total: 12 },
    });
    expect(await scoreNew(root)).toBe(1);
    expect(await resume(root)).toMatchObject({
      minimal: true,
      files: ['main.py', 'p2/m2.py'],
      finding: { origin: { repository: 'corpus', line: 11 } },
    });
  });

  test('so does Ctrl-C', async () => {
    const marker = join(makeFolder(), 'stuck');
    const root = withTool(
      corpus(20),
      `${STRINGS} if (!text('main.py')) { fs.writeFileSync('${marker}', ''); for (;;); }`,
    );
    const running = cli(root, shrinkCorpus('new', ...pair('p2/m2.py')));
    await waitFor(() => exists(marker));
    running.kill('SIGINT');
    expect((await running).stdout).toMatch(/To go on, run: fixture-oracle shrink new --resume/);
    expect(readJson(root, 'new/oracle.finding.json').minimal).toBe(false);
  });
});

test('--all writes one fixture for each shape', async () => {
  const files = {
    'main.py': 'a = getLogger("p1.m1")\nfrom p3 import m3\n',
    'other.py': 'x = 1\nlog = getLogger("p2.m2")\n',
  };
  const root = withTool(corpus(4, files), STRINGS);
  const { results, found } = await shrink(root, '--all');
  expect([found, results.map(({ sameAs }: { sameAs?: string }) => sameAs)]).toEqual([
    3,
    [undefined, 'new/1-mine-main-m1', undefined],
  ]);
  expect(list(root, 'new')).toEqual(['1-mine-main-m1', '3-mine-main-m3']);
});

test.each<[string, Files, string, string[], RegExp]>([
  ['an absent finding', {}, '', pair('p1/m1.py'), /absent.*agree that the edge is there/],
  [
    'a flaky finding',
    {},
    `try { fs.mkdirSync(__dirname + '/once'); ${STRINGS} } catch {}`,
    pair('p2/m2.py'),
    /flaky.*1 of 3 runs/,
  ],
  [
    'an override',
    { 'corpus/oracle.overrides.json': { manualEdges: [edge('main.py', 'p2/m2.py')] } },
    '',
    pair('p2/m2.py'),
    /comes from an override/,
  ],
  ['a folder with files', { 'new/mine.txt': '' }, STRINGS, pair('p2/m2.py'), /not an empty folder/],
  [
    'a folder in the corpus',
    {},
    STRINGS,
    [...pair('p2/m2.py'), '--out', 'corpus/new'],
    /inside the corpus/,
  ],
  ['half a pair', {}, '', ['--source', 'main.py'], /Give one of/],
])('%s is refused, and nothing is written', async (_, files, defect, args, message) => {
  const root = withTool({ ...corpus(4), ...files }, defect);
  expect(await shrink(root, ...args)).toMatchObject({
    exitCode: 2,
    error: expect.stringMatching(message),
  });
  expect(exists(root, 'new/oracle.config.json')).toBe(false);
});
