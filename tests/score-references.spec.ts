import { create, toBinary } from '@bufbuild/protobuf';
import { IndexSchema, PositionEncoding } from '@c4312/scip/scip_pb.js';
import { describe, expect, test } from '@jest/globals';
import { cli } from './support/commands.js';
import { read, readJson, under, writeFiles, type Files } from './support/folders.js';
import { answering, declare, NAMESAKES, scoreApp, server, withApp } from './support/servers.js';

type Answers = Parameters<typeof answering>[0];

const OTHERS: Answers = [
  [
    ['main.py', 1, 8],
    ['net.py', 1, 1],
  ],
  [
    ['main.py', 3, 12],
    ['net.py', 1, 1],
  ],
  [
    ['main.py', 3, 24],
    ['net.py', 1, 1],
  ],
  [
    ['main.py', 3, 28],
    ['net.py', 1, 1],
  ],
];
const withLoad = (...targets: Answers[number][number][]) =>
  answering([...OTHERS, [['main.py', 3, 16], ...targets]]);

describe('an answer', () => {
  test.each<[string, Answers[number], object]>([
    ['on the name', [['net.py', 2, 5]], { right: 5 }],
    ['within the name', [['net.py', 2, 8]], { right: 5 }],
    ['at the start of the declaration', [['net.py', 2, 1]], { right: 5 }],
    ['with no column', [['net.py', 2]], { right: 5 }],
    ['with backslashes', [['.\\net.py', 2]], { right: 5 }],
    ['after the name', [['net.py', 2, 13]], { right: 4, wrong: [{}] }],
    ['on another line', [['net.py', 1]], { right: 4, wrong: [{}] }],
    ['outside the fixture', [['/lib/net.py', 2, 5]], { wrong: [{ got: [{ outside: true }] }] }],
    [
      'that lists every namesake',
      [
        ['net.py', 2, 5],
        ['disk.py', 1, 5],
      ],
      { right: 4, wrong: [{}] },
    ],
  ])('%s', async (_, targets, references) => {
    expect(await scoreApp(withApp(withLoad(...targets)))).toMatchObject({ references });
  });

  test('for an external name is a phantom, and for an unknown one is not judged', async () => {
    const files = {
      'oracle.config.json': {},
      'a.py': 'def f(x):\n    len(x.f)\n',
      'b.py': 'def len(): pass\n',
    };
    const tool = answering([
      [
        ['a.py', 2, 5],
        ['b.py', 1, 5],
      ],
      [
        ['a.py', 2, 9],
        ['a.py', 1, 7],
      ],
      [
        ['a.py', 2, 11],
        ['a.py', 1, 5],
      ],
    ]);
    expect(await scoreApp(withApp(tool, files))).toMatchObject({
      exitCode: 1,
      references: {
        ...{ right: 1, unjudged: 1, precision: 0.5, recall: 1 },
        phantoms: [{ file: 'a.py', line: 2, column: 5, name: 'len', got: [{ id: 'b.py#len' }] }],
        byRole: { call: { phantoms: 1 }, read: { right: 1 } },
        byKind: { external: { phantoms: 1 }, parameter: { right: 1 } },
      },
    });
  });

  test('that stops at the import is counted apart, unless imports must be followed', async () => {
    const files = { ...NAMESAKES, 'main.py': 'from net import load\nload()\n' };
    const answers: Answers = [
      [
        ['main.py', 1, 6],
        ['net.py', 1],
      ],
      [
        ['main.py', 1, 17],
        ['net.py', 2],
      ],
      [
        ['main.py', 2, 1],
        ['main.py', 1, 17],
      ],
    ];
    const scoreOf = (more: object) => scoreApp(withApp(answering(answers, more), files));
    expect(await scoreOf({})).toMatchObject({ passed: true, references: { right: 2, via: 1 } });
    expect(await scoreOf({ followImports: true })).toMatchObject({ passed: false });
  });

  test.each([
    [1, 'right'],
    [8, 'right'],
    [16, 'right'],
    [25, 'wrong'],
  ])('in column %d of a default export with no name is %s', async (column, verdict) => {
    const files = {
      'oracle.config.json': {},
      'a.ts': "import f from './b';",
      'b.ts': 'export default function () {}',
    };
    const tool = answering([
      [
        ['a.ts', 1, 8],
        ['b.ts', 1, column],
      ],
    ]);
    expect((await scoreApp(withApp(tool, files))).references.right).toBe(
      Number(verdict === 'right'),
    );
  });

  test('that counts from 0 is refused', async () => {
    expect(await scoreApp(withApp(withLoad(['net.py', 0, 0])))).toMatchObject({
      exitCode: 2,
      error: expect.stringContaining('start at 1'),
    });
  });
});

test.each([
  [PositionEncoding.UTF8CodeUnitOffsetFromLineStart, 8],
  [PositionEncoding.UTF16CodeUnitOffsetFromLineStart, 6],
  [PositionEncoding.UTF32CodeUnitOffsetFromLineStart, 5],
])(
  "a SCIP document's encoding %d is honoured, and its locals are its own",
  async (positionEncoding, at) => {
    const text = '"😀"; x = 1\n"😀"; x\n';
    const occurrences = [
      { range: [0, at, at + 1], symbol: 'local 0', symbolRoles: 1 },
      { range: [1, at, 1, at + 1], symbol: 'local 0' },
    ];
    const documents = ['a.py', 'b.py'].map((relativePath) => ({
      relativePath,
      positionEncoding,
      occurrences,
    }));
    const tool = {
      command: ['cp', '{workspaceRoot}/index.scip', '{outFile}'],
      format: 'scip',
      facts: ['references'],
    };
    const root = withApp(tool, { 'oracle.config.json': {}, 'a.py': text, 'b.py': text });
    writeFiles(root, { 'index.scip': toBinary(IndexSchema, create(IndexSchema, { documents })) });
    expect(await scoreApp(root)).toMatchObject({ passed: true, references: { right: 2 } });
  },
);

describe('the gate', () => {
  test('a finding shows the line, both answers and the command that shrinks it', async () => {
    const { stdout, exitCode } = await cli(withApp(server(['by-name'])), ['score', 'app']);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^( +)return net\.load\(\), net\.LIMIT\n\1 {11}\^/m);
    expect(stdout).toMatch(/expected +load, at net\.py:2:5\n +got +load, at disk\.py:1:5/);
    expect(stdout).toContain('fixture-oracle shrink app --tool mine --at main.py:3:16 --out ');
  });

  test.each([
    [{ minPrecision: 0.8, minRecall: 0.8 }, true],
    [{ minReferencePrecision: 0.8, minReferenceRecall: 0.8 }, true],
    [{ minReferencePrecision: 0.81, minReferenceRecall: 0 }, false],
    [{ minPrecision: 0, minRecall: 0, minReferenceRecall: 0.81 }, false],
  ])('with the thresholds %j, passing is %s', async (thresholds, passed) => {
    expect(await scoreApp(withApp(server(['by-name'], thresholds)))).toMatchObject({ passed });
  });

  test('a tool that answers nothing fails at any threshold', async () => {
    const tool = answering([], { minRecall: 0 });
    expect(await scoreApp(withApp(tool))).toMatchObject({ exitCode: 1 });
  });

  test('a fixture with no name to judge gets a warning', async () => {
    const root = withApp(answering([]), { 'oracle.config.json': {}, 'a.py': 'x = 1\n' });
    expect((await scoreApp(root)).stderr).toContain('No name was judged');
  });

  test('a baseline survives moved lines, and excuses no new finding and no mended one', async () => {
    const root = withApp(server(['by-name']));
    await scoreApp(root, '--update-baseline');
    expect(read(root, 'app/oracle.baseline.json')).not.toMatch(/line|column/);
    expect(readJson(root, 'app/oracle.baseline.json').tools.mine.references).toMatchObject([
      { kind: 'wrong', file: 'main.py', container: 'run', name: 'load', got: 'disk.py#load' },
    ]);
    const move = (file: keyof typeof NAMESAKES, end = '') => ({
      [file]: `# Moved.\n\n${NAMESAKES[file]}${end}`,
    });
    writeFiles(root, under('app', { ...move('main.py'), ...move('disk.py'), ...move('net.py') }));
    expect(await scoreApp(root)).toMatchObject({
      passed: true,
      references: { wrong: [{ line: 5, known: true }] },
    });
    expect(await scoreApp(declare(root, server([])))).toMatchObject({
      passed: false,
      failures: [expect.stringContaining('"load" in main.py#run')],
    });
    writeFiles(
      declare(root, server(['by-name'])),
      under('app', move('main.py', '    net.load()\n')),
    );
    expect(await scoreApp(root)).toMatchObject({
      passed: false,
      references: { wrong: [{ known: true }, { known: false }] },
    });
  });

  test('many findings are grouped by cause, the biggest group first', async () => {
    const main = `import net\n${'net.LIMIT\n'.repeat(30)}${'net.load()\n'.repeat(300)}`;
    const root = withApp(server(['blind']), { ...NAMESAKES, 'main.py': main });
    expect((await scoreApp(root)).references.groups).toMatchObject([
      { kind: 'missed', role: 'call', target: 'function', shape: '_.name(…)', count: 300 },
      { kind: 'missed', role: 'read', target: 'variable', shape: '_.name', count: 30 },
    ]);
    expect((await cli(root, ['score', 'app'])).stdout.split('\n').length).toBeLessThan(60);
  });

  test('edges can be told from the answers', async () => {
    const tool = server(['by-name'], { facts: ['edges', 'references'] });
    expect(await scoreApp(withApp(tool))).toMatchObject({
      found: 1,
      phantoms: [{ source: 'main.py', target: 'disk.py' }],
    });
  });

  test.each([
    [{ format: 'map', facts: ['references'] }, 'holds no references'],
    [{ format: 'edges', sample: 3 }, 'it is about references'],
    [{ format: 'references', settle: 3 }, '"lsp" alone'],
    [{ format: 'lsp', tolerate: ['constructor'] }, 'constructors'],
  ])('%j is refused', async (declaration, message) => {
    const { stderr, exitCode } = await cli(withApp({ command: ['true'], ...declaration }), [
      'score',
      'app',
    ]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe('a probe means the reference', () => {
  const TWO: Files = {
    'net.py':
      'class Disk:\n    def load(self): pass\nclass Web:\n    def load(self): pass\nWeb.load(Web())\n',
  };
  const probe = (name: string, verb: string) => `[[probe]]
    name = "${name}"
    kind = "function"
    path = "net.py"
    find = "Web.load("
    ${verb}_resolved = true
  `;
  const scoreOf = (line: number, right: string, wrong: string) => {
    const tool = answering(
      [
        [
          ['net.py', 5, 5],
          ['net.py', line, 9],
        ],
      ],
      { minPrecision: 0, minRecall: 0 },
    );
    const probes = probe(right, 'expect') + probe(wrong, 'forbid');
    return scoreApp(withApp(tool, { ...TWO, 'oracle.config.json': {}, 'oracle.toml': probes }));
  };

  test.each([
    [4, true],
    [2, false],
  ])('with two namesakes in a file, an answer on line %d passes: %s', async (line, passed) => {
    expect(await scoreOf(line, 'Web.load', 'Disk.load')).toMatchObject({
      passed,
      probes: [{ passed }, { passed }],
    });
  });

  test('no tolerance excuses a name that it expects and that gets no answer', async () => {
    const files = {
      'oracle.config.json': {},
      'net.py': '__all__ = ["Web"]\ndef Web(): pass\ndef Disk(): pass\n',
      'oracle.toml': (probe('Web', 'expect') + probe('Disk', 'forbid')).replaceAll(
        'Web.load(',
        'Web\\"]',
      ),
    };
    const { probes } = await scoreApp(withApp(answering([], { tolerate: ['strings'] }), files));
    expect(probes).toMatchObject([{ passed: false }, { passed: true }]);
  });

  test('it may not contradict the oracle', async () => {
    expect((await scoreOf(2, 'Disk.load', 'Web.load')).stderr).toContain('contradicts the oracle');
  });
});
