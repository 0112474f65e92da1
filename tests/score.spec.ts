import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cli, cliJson, isRunning, waitFor } from './support/commands.js';
import {
  edge,
  exists,
  makeFolder,
  pairs,
  read,
  readJson,
  remove,
  under,
  writeFiles,
  type Files,
} from './support/folders.js';
import { LINKS_ALL, LINKS_NONE, replant, withTool } from './support/tools.js';

const SOURCES = {
  'oracle.config.json': {},
  'a.py': 'import b\nlog = getLogger("c")\ndef go():\n    import d\n',
  'b.py': 'import d\n',
  'c.py': 'class Thing:\n    def open(self): pass\nLIMIT = 1\n',
  'd.py': 'def open(): pass\n',
};
const STRINGS = 'linkAll(/"(\\w+)"/g);';
const workspace = (defect = '', declaration = {}, files: Files = {}) =>
  withTool(under('app', { ...SOURCES, ...files }), defect, declaration);
async function scoreOf(...args: Parameters<typeof workspace>) {
  const { results, exitCode, stderr } = await cliJson(workspace(...args), ['score']);
  return { ...results[0], exitCode, stderr };
}

describe('the gate', () => {
  test('a right tool passes, and one that links everything or nothing fails', async () => {
    expect(await scoreOf()).toMatchObject({
      exitCode: 0,
      fixture: 'app',
      tool: 'mine',
      passed: true,
      precision: 1,
      recall: 1,
      f1: 1,
    });
    expect(await scoreOf(LINKS_ALL)).toMatchObject({
      exitCode: 1,
      precision: 0.25,
      recall: 1,
      f1: 0.4,
    });
    expect(await scoreOf(LINKS_NONE, { minRecall: 0 })).toMatchObject({
      exitCode: 1,
      precision: 0,
      recall: 0,
      f1: 0,
    });
  });

  test('each finding has its line and its shrink command, and thresholds can let it through', async () => {
    const defect = `${STRINGS} edges = edges.filter((one) => one.source + one.target !== 'a.pyd.py');`;
    const score = await scoreOf(defect, { minPrecision: 0.6, minRecall: 0.66 });
    expect(score).toMatchObject({
      exitCode: 0,
      byProvenance: { 'module-import': { recall: 1 }, 'runtime-import': { recall: 0 } },
    });
    expect([score.phantoms, score.missed]).toEqual([
      [{ source: 'a.py', target: 'c.py' }],
      [{ source: 'a.py', target: 'd.py' }],
    ]);
    const { stdout, exitCode } = await cli(
      workspace(defect, { minPrecision: 0.6, minRecall: 0.67 }),
      ['score'],
    );
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(
      /missed {2}a\.py → d\.py {3}line 4, runtime-import\n +fixture-oracle shrink app --tool mine --source a\.py --target d\.py/,
    );
  });

  test('what does not count is left out, and a link to a source that is not there counts', async () => {
    const targets = [
      'a.py',
      'skipped.py',
      '../outside.py',
      '/usr/lib/os.py',
      'os',
      'node_modules/x/y.py',
      'ghost.py',
    ];
    const defect = `edges.push(...${JSON.stringify([...targets.map((target) => edge('a.py', target)), edge('old.py', 'a.py')])});`;
    const files = {
      'oracle.config.json': { exclude: ['skipped.py'], allowUnparsed: ['old.py'] },
      'skipped.py': 'import a',
      'old.py': 'def (',
    };
    expect(pairs((await scoreOf(defect, {}, files)).phantoms)).toEqual(['a.py -> ghost.py']);
  });

  test('claims, provenances and relations narrow or sharpen the comparison', async () => {
    expect((await scoreOf(STRINGS, { claims: ['b.py'] })).exitCode).toBe(0);
    expect(await scoreOf('', { claims: ['none/**'] })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/nothing would be compared/),
    });
    const hinted = {
      'd.py':
        'from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import c\n    from b import x\n',
    };
    expect(pairs((await scoreOf('', {}, hinted)).missed)).toEqual(['d.py -> b.py']);
    expect((await scoreOf('', { ignoreProvenance: ['type-hint'] }, hinted)).exitCode).toBe(0);
    expect((await scoreOf('', { compareRelations: true }, hinted)).phantoms).toEqual([
      edge('d.py', 'c.py'),
    ]);
  });

  test.each<[string, Files, string, string[], string[]]>([
    [
      'Python',
      {
        'main.py': 'from p.q import Thing',
        'p/__init__.py': '',
        'p/q/__init__.py': 'from .impl import Other as Thing\nfrom .more import More',
        'p/q/__init__.pyi': '',
        'p/q/impl.py': 'import deep',
        'p/q/more.py': '',
        'deep.py': '',
      },
      'main.py',
      ['p/__init__.py ancestors', 'p/q/__init__.pyi stubs', 'p/q/impl.py reexports'],
      ['deep.py', 'p/q/more.py'],
    ],
    [
      'TypeScript',
      {
        'main.ts': 'import { a } from "./lib"; a();',
        'lib/index.ts': 'export * from "./mid"; export { b } from "./b";',
        'lib/mid.ts': 'import { x } from "./a"; export { x as a };',
        'lib/a.ts': 'import "./deep"; export const x = 1;',
        'lib/b.ts': '',
        'lib/deep.ts': '',
      },
      'main.ts',
      ['lib/a.ts reexports', 'lib/mid.ts reexports'],
      ['lib/b.ts', 'lib/deep.ts'],
    ],
  ])(
    'in %s, tolerate counts kin apart, and no other file',
    async (_, files, source, tolerated, phantoms) => {
      const tools = { mine: { claims: [source], tolerate: ['stubs', 'reexports', 'ancestors'] } };
      const inferred = { [source]: Object.keys(files) };
      const root = makeFolder({
        'oracle.tools.json': { tools },
        ...under('app', { ...files, 'oracle.config.json': {}, 'inferred.json': inferred }),
      });
      const [score] = (await cliJson(root, ['score'])).results;
      expect(
        score.tolerated.map((one: { target: string; as: string }) => `${one.target} ${one.as}`),
      ).toEqual(tolerated);
      expect(score.phantoms.map((one: { target: string }) => one.target)).toEqual(phantoms);
    },
  );

  test('a baseline lets known findings through, but not a new one or a stale one', async () => {
    const root = workspace(STRINGS);
    expect((await cli(root, ['score', '--update-baseline'])).exitCode).toBe(0);
    expect((await cliJson(root, ['score'])).results[0]).toMatchObject({
      passed: true,
      precision: 0.75,
    });
    expect((await cli(replant(root, `${STRINGS} link('d.py', 'a');`), ['score'])).exitCode).toBe(1);
    expect(await cli(replant(root), ['score'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/stale: the phantom a\.py → c\.py/),
    });
    await cli(root, ['score', '--update-baseline']);
    expect(exists(root, 'app/oracle.baseline.json')).toBe(false);
  });
});

describe('running a tool', () => {
  test('it sees no answers, changes no source, and may give absolute or backslashed paths in a file', async () => {
    const defect = `
      if (fs.readdirSync('.').some((file) => /expected|overrides|toml/.test(file)) || process.env.ON !== 'yes' || !has('$(x) .')) process.exit(9);
      fs.writeFileSync('a.py', '');
      fs.writeFileSync(process.argv[2], JSON.stringify(edges.map((one) => ({ source: process.cwd() + '/' + one.source, target: '.\\\\' + one.target }))));`;
    const declaration = {
      args: ['{outFile}'],
      capabilities: { on: { args: ['$(x) {packageRoots}'], env: { ON: 'yes' } } },
    };
    const root = workspace(defect, declaration, {
      'expected.json': [],
      'oracle.overrides.json': {},
    });
    expect(await cli(root, ['score'])).toMatchObject({ exitCode: 0, stderr: '' });
    expect(read(root, 'app/a.py')).toBe(SOURCES['a.py']);
  });

  test.each<[string, string, object, RegExp]>([
    ['is missing', '', { command: ['no-such-tool'] }, /no-such-tool was not found/],
    ['crashes', 'throw new Error("boom");', {}, /exited with code 1[^]*boom/],
    ['prints something else', 'console.log("Hello");', {}, /not JSON[^]*Hello/],
    ['prints nothing', 'process.exit();', {}, /its output is empty/],
    ['prints another format', '', { format: 'map' }, /expected an object, but found a list/],
    [
      'names no file',
      'edges = { errors: ["boom"] };',
      { format: 'map' },
      /no path in its output.*"errors"/,
    ],
    ['prints no SCIP', '', { format: 'scip' }, /not a whole SCIP index/],
    ['writes no file', '', { output: 'graph.json' }, /did not write graph\.json/],
  ])('one that %s is an error and has no score', async (_, defect, declaration, message) => {
    const score = await scoreOf(defect, { ...declaration, minPrecision: 0, minRecall: 0 });
    expect(score).toMatchObject({
      exitCode: 2,
      passed: false,
      stderr: expect.stringMatching(message),
    });
    expect(score.precision).toBeUndefined();
  });

  test('a time-out ends its whole process tree', async () => {
    const log = join(makeFolder(), 'pid');
    const defect = `fs.writeFileSync('${log}', '' + require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'inherit' }).pid);`;
    expect((await scoreOf(defect, { timeout: 4 })).stderr).toMatch(/did not end in 4 s/);
    await waitFor(async () => !(await isRunning(read(log))));
  });

  test('--keep-scratch prints a command that works, with a tsconfig from outside', async () => {
    const files = {
      'f/app/oracle.config.json': {},
      'f/app/a.ts': '',
      'f/app/tsconfig.json': { extends: '../../base.json' },
      'base.json': {},
    };
    const root = withTool(files, 'text(JSON.parse(text(process.argv[2])).extends);', {
      args: ['{tsconfig}'],
      env: { A: "it's" },
    });
    const { stderr, exitCode } = await cli(root, ['score', '--keep-scratch'], {
      TMPDIR: makeFolder(),
    });
    expect(exitCode).toBe(0);
    expect((await execa('sh', ['-c', /ran as: (.*)/.exec(stderr)![1]])).stdout).toBe('[]');
  });

  test.each<[object, RegExp]>([
    [{ command: 'node tool.js' }, /no shell reads it/],
    [{ command: undefined, preset: 'rough' }, /Did you mean "ruff"/],
    [{ args: ['{outfile}'] }, /unknown placeholder \{outfile\}\. Did you mean "outFile"/],
    [{ minRecall: 95 }, /minRecall: must be from 0 to 1/],
    [{ inputs: ['src/**'] }, /"src\/\*\*" matches no file/],
    [{ languages: ['typescript'] }, /No tool runs on these fixtures/],
  ])('the declaration %j is refused', async (declaration, message) => {
    expect(await cli(workspace('', declaration), ['score'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe('probes', () => {
  const probe = (fields: object) => {
    const all = {
      name: 'c',
      kind: 'module',
      path: 'a.py',
      find: 'getLogger("c")',
      forbid_resolved: true,
      ...fields,
    };
    return `[[probe]]\n${Object.entries(all)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
      .join('')}`;
  };
  const expected = { forbid_resolved: false, expect_resolved: true };
  const lenient = { minPrecision: 0, minRecall: 0 };

  test.each([
    ['as its coding line says', 'café'],
    ['as UTF-8, with a mark for each stray byte', 'caf\uFFFD'],
  ])('a probe may quote a Latin-1 source %s', async (_, find) => {
    const source = Buffer.from('# coding: latin-1\nname = "caf\xe9"\n', 'latin1');
    const files = { 'old.py': source, 'oracle.toml': probe({ path: 'old.py', find }) };
    expect(await scoreOf('', {}, files)).toMatchObject({ exitCode: 0, probes: [{ passed: true }] });
  });

  test('they fail a tool that the thresholds let through', async () => {
    const text = [
      probe({}),
      probe({ name: 'Thing.open', kind: 'function' }),
      probe({ name: 'c.LIMIT', kind: 'variable' }),
      probe({ name: 'd.py', container: 'go', find: 'import d', ...expected }),
    ].join('');
    const outcome = async (defect: string) => {
      const { probes, exitCode } = await scoreOf(defect, lenient, {
        'oracle.toml': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      });
      return [exitCode, ...probes.map(({ passed }: { passed: boolean }) => passed)];
    };
    expect(await outcome('')).toEqual([0, true, true, true, true]);
    expect(await outcome(STRINGS)).toEqual([1, false, false, false, true]);
    expect(await outcome(LINKS_NONE)).toEqual([1, true, true, true, false]);
  });

  test.each([
    ['no probe', '', /links everything would pass/],
    ['no probe that forbids', probe({ name: 'b', ...expected }), /links everything would pass/],
    [
      'a name that two definitions have',
      probe({ name: 'open', kind: 'function', path: 'c.py', find: 'LIMIT' }),
      /exactly one definition/,
    ],
    ['text that is gone', probe({ find: 'gone' }), /oracle\.toml:1: probe "c": its text is gone/],
    ['text outside its container', probe({ container: 'go' }), /go in a\.py does not hold/],
    [
      'a definition of another kind',
      probe({ name: 'Thing', kind: 'function' }),
      /has no function "Thing"/,
    ],
    ['a probe that contradicts the oracle', probe({ name: 'b' }), /contradicts the oracle/],
    [
      'a second probe that contradicts the oracle',
      probe({}) + probe(expected),
      /oracle\.toml:7: .*contradicts the oracle/,
    ],
    ['a probe of its own file', probe({ name: 'a' }), /no self edges/],
    ['a probe that both expects and forbids', probe({ expect_resolved: true }), /exactly one of/],
    ['a mistyped key', probe({ notes: '' }), /Did you mean "note"/],
    ['broken TOML', '[[probe]\n', /oracle\.toml:1:/],
  ])('a file with %s is invalid', async (_, text, message) => {
    expect(await scoreOf('', {}, { 'oracle.toml': text })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe('output', () => {
  test('names stay text in Markdown and JUnit', async () => {
    const root = withTool(under('a|<b>&', SOURCES), STRINGS);
    expect((await cli(root, ['score', '--format', 'markdown'])).stdout).toContain(
      '| a\\|\\<b\\>\\& | mine | 0.750 | 1.000 |',
    );
    const { stdout: input } = await cli(root, ['score', '--format', 'junit']);
    const script =
      'import sys, xml.etree.ElementTree as E; c = E.parse(sys.stdin.buffer).find(".//testcase"); print(c.get("name"), c[0].tag)';
    expect((await execa(process.env.TEST_PYTHON!, ['-c', script], { input })).stdout).toBe(
      'a|<b>& failure',
    );
  });

  test('--summary totals stored scores without a run, and names changes and missing or stale ones', async () => {
    const log = join(makeFolder(), 'runs');
    const root = writeFiles(
      workspace(`fs.appendFileSync('${log}', '.'); ${STRINGS}`, { minPrecision: 0.5 }),
      under('two', SOURCES),
    );
    writeFiles(root, {
      'before.json': (await cli(root, ['score', '--json'])).stdout,
      'two/a.py': 'import b\n',
    });
    expect(await cliJson(root, ['score', '--summary'])).toMatchObject({
      exitCode: 1,
      unscored: [{ fixture: 'two', status: 'stale' }],
    });
    await cli(root, ['score', 'two']);
    const summary = await cliJson(root, ['score', '--summary', '--against', 'before.json']);
    expect(summary).toMatchObject({
      exitCode: 0,
      totals: [{ found: 5, phantoms: 1, precision: 5 / 6 }],
      changes: [{ fixture: 'two', fixed: [{ target: 'c.py' }] }],
    });
    const narrowed = ['score', '--summary', '--against', 'before.json', '--fixture', 'app'];
    expect((await cliJson(root, narrowed)).changes).toEqual([]);
    expect(readJson(root, '.oracle/two/oracle-score/score.json').results[0].precision).toBe(1);
    remove(root, '.oracle/two');
    expect((await cli(replant(root), ['score', '--summary'])).stdout).toMatch(
      /app, mine: stale.*\ntwo, mine: missing/,
    );
    expect(read(log)).toBe('...');
  });
});

test('an asset that is really imported is no phantom, and one that is not imported is', async () => {
  const assets = ['a.css', 'art/b.svg', 'other/art/b.svg', 'theme.css'];
  const root = withTool(
    {
      'app/oracle.config.json': {},
      'app/main.ts': "import './a.css'; import '@/art/b.svg?url'; import 'some-ui/theme.css';",
      'app/tsconfig.json': { compilerOptions: { paths: { '@/*': ['./*'] } } },
      ...Object.fromEntries(assets.map((file) => [`app/${file}`, ''])),
    },
    `edges = ${JSON.stringify(assets.map((target) => ({ source: 'main.ts', target })))};`,
  );
  expect((await cliJson(root, ['score'])).results[0].phantoms).toEqual([
    { source: 'main.ts', target: 'other/art/b.svg' },
    { source: 'main.ts', target: 'theme.css' },
  ]);
});
