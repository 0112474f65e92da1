import { describe, expect, test } from '@jest/globals';
import { cli, cliJson } from './support/commands.js';
import {
  edge,
  list,
  makeFolder,
  readJson,
  REPOSITORY,
  under,
  type Files,
} from './support/folders.js';

const pretty = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const SOURCES = { 'lib/a.py': 'import b', 'lib/b.py': '', 'lib/old.py': 'def (', 'data/x.ini': '' };
const manual = edge('lib/a.py', 'data/x.ini', 'reads');
const CLEAN = {
  'oracle.config.json': pretty({ packageRoots: ['lib'], exclude: ['lib/old.py'] }),
  'oracle.overrides.json': pretty({ manualEdges: [manual] }),
  'expected.json': pretty([manual, edge('lib/a.py', 'lib/b.py')]),
};

const WAYS: Record<string, (text: string) => string | Buffer> = {
  clean: (text) => text,
  bom: (text) => `\uFEFF${text}`,
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  crlf: (text) => text.replaceAll('\n', '\r\n'),
  backslashes: (text) => text.replaceAll('/', '\\\\'),
  dots: (text) => text.replace(/"(lib|data)/g, '"./$1').replace('/lib"', '/lib/"'),
  comments: (text) => `// note\n${text.replace(/(["\]}])\n(?=.)/g, '$1, /* last */\n')}`,
  repeats: (text) => text.replace(/\{\n\s+"source"[^}]+\}/, '$&, $&'),
};

test('files as people save them give the result of clean ones', async () => {
  const fixtures = Object.entries(WAYS).map(([name, save]) => {
    const saved = Object.entries(CLEAN).map(([file, text]) => [file, save(text)]);
    return under(name, { ...SOURCES, ...Object.fromEntries(saved) });
  });
  const root = makeFolder(Object.assign({ 'nx.json': {} }, ...fixtures));
  const { results, stderr } = await cliJson(root, ['check']);
  expect(stderr).toBe('');
  expect(results.map(({ status }: { status: string }) => status)).toEqual(
    fixtures.map(() => 'current'),
  );
});

test('an empty config or overrides file stands for {}', async () => {
  const root = makeFolder({
    'a.py': '',
    'oracle.config.json': '',
    'oracle.overrides.json': '// later\n',
  });
  expect((await cli(root, ['generate'])).exitCode).toBe(0);
});

describe('a bad file gets a message that names the cause', () => {
  const config = (content: Files[string]) => ({ 'oracle.config.json': content });
  const overrides = (content: object) => ({ 'oracle.overrides.json': content });
  test.each<[string, Files, RegExp]>([
    [
      'a conflict marker',
      config('{\n<<<<<<< HEAD\n=======\n>>>>>>> b\n}'),
      /config\.json:2: the file has git conflict markers/,
    ],
    [
      'a list that is not closed',
      config('{\n  "exclude": ["a"\n}'),
      /config\.json:3:1: not valid JSON/,
    ],
    ['a single backslash', config('{"exclude": ["lib\\old.py"]}'), /a single backslash/],
    [
      'a key that is there twice',
      config('{"exclude": [], "exclude": []}'),
      /"exclude" is there twice/,
    ],
    [
      'Latin-1',
      config(Buffer.from('{"name":\n"caf\xe9"}', 'latin1')),
      /config\.json:2: the text is not valid UTF-8/,
    ],
    [
      'UTF-16 with no byte order mark',
      config(Buffer.from('{}', 'utf16le')),
      /config\.json:1: .*UTF-16 with no byte order mark/,
    ],
    [
      'UTF-32',
      config(Buffer.from('fffe00007b0000007d000000', 'hex')),
      /UTF-32.*Save the file as UTF-8/,
    ],
    ['endless nesting', config('['.repeat(200_000)), /nested too deeply/],
    ['a list for a config', config([]), /expected an object, but found a list/],
    [
      'a string for a list',
      config({ exclude: 'a.py' }),
      /exclude: expected a list, but found "a\.py"/,
    ],
    [
      'a number for a version',
      config({ interpreter: 3.1 }),
      /interpreter: expected a string in quotes/,
    ],
    ['a mistyped language', config({ language: 'pyton' }), /Did you mean "python"/],
    ['a name that climbs', config({ name: '../up' }), /name: must not/],
    [
      'a root outside the fixture',
      config({ packageRoots: ['lib/../..'] }),
      /packageRoots\[0\]: "\.\." leaves the fixture/,
    ],
    [
      'a mistyped root',
      config({ packageRoots: ['lob'] }),
      /"lob" is not a folder with Python files in it\. Did you mean "lib"/,
    ],
    [
      'an entry point that is not there',
      config({ entryPoints: ['lib/z.py'] }),
      /entryPoints: "lib\/z\.py" matches no file/,
    ],
    [
      'an entry package that is not there',
      config({ entryPackages: ['lob'] }),
      /no root has a package or module "lob"/,
    ],
    [
      'a fixture with too many files',
      config({ limits: { files: 2 } }),
      /more than 2 files.*"limits"/,
    ],
    [
      'a source that is too large',
      config({ limits: { sourceBytes: 6 } }),
      /lib\/a\.py: the file has 8 bytes and the limit is 6/,
    ],
    [
      'an edge to another drive',
      overrides({ manualEdges: [edge('lib/a.py', 'C:\\x')] }),
      /target: "C:\/x" leaves the fixture/,
    ],
    [
      'an edge from an absolute path',
      overrides({ manualEdges: [edge('/etc/hosts', 'lib/a.py')] }),
      /leaves the fixture/,
    ],
    ['a self edge', overrides({ manualEdges: [edge('lib/a.py', './lib/a.py')] }), /no self edges/],
    [
      'an edge with no relation',
      overrides({ manualEdges: [{ source: 'a', target: 'b' }] }),
      /manualEdges\[0\]\.relation: is missing/,
    ],
    [
      'a mistyped key in an edge',
      overrides({ manualEdges: [{ ...manual, notes: '' }] }),
      /Did you mean "note"/,
    ],
    [
      'an edge that is both added and suppressed',
      overrides({ manualEdges: [manual], suppressedEdges: [manual] }),
      /is in manualEdges too/,
    ],
    [
      'an object for expected.json',
      { 'expected.json': { edges: [] } },
      /expected\.json:1:1: expected a list/,
    ],
  ])('%s is refused', async (_, files, message) => {
    const { exitCode, stderr } = await cli(makeFolder({ ...SOURCES, ...CLEAN, ...files }), [
      'check',
    ]);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test('the limit on the size of a config can be changed', async () => {
    const root = makeFolder({ ...SOURCES, ...CLEAN });
    const { stderr } = await cli(root, ['check'], { FIXTURE_ORACLE_MAX_CONFIG_BYTES: '10' });
    expect(stderr).toMatch(/the limit is 10 bytes\. Set FIXTURE_ORACLE_MAX_CONFIG_BYTES/);
  });
});

test('every field of every shipped schema has a description', () => {
  const undescribed = (node: unknown): string[] => {
    if (typeof node !== 'object' || node === null) return [];
    const fields = Object.entries((node as { properties?: object }).properties ?? {});
    const own = fields.filter(([, field]) => !field.description).map(([name]) => name);
    return [...own, ...Object.values(node).flatMap(undescribed)];
  };
  const names = list(REPOSITORY, 'schemas');
  expect(names).toContain('oracle.config.schema.json');
  expect(names.flatMap((name) => undescribed(readJson(REPOSITORY, 'schemas', name)))).toEqual([]);
});
