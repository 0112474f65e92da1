import { expect, test } from '@jest/globals';
import { parseYamlText } from '../libs/files/index.js';
import { ALLOWLIST } from '../libs/guard/formats/index.js';
import { cli } from './support/commands.js';
import { makeFolder, type Files } from './support/folders.js';
import { withTool } from './support/tools.js';

const SHARD = `# ours\u00A0alone
files:
  - a.py
rows:
  - file: a.py
    qualname: f
    kind: cwd
    count: 2
    class: transitional
    reason: It takes 5\u00A0s.
`;
const readShard = async (text: string) => (await parseYamlText(ALLOWLIST, text, 'x.yaml')).value;

test.each([
  ['CR line ends', SHARD.replaceAll('\n', '\r')],
  ['a no-break space after a value', SHARD.replaceAll('a.py', 'a.py\u00A0')],
])('YAML with %s reads as a clean file does', async (_, text) => {
  const clean = await readShard(SHARD);
  expect(clean.rows[0].reason).toBe('It takes 5\u00A0s.');
  expect(await readShard(text)).toEqual(clean);
});

test.each([
  ['    count', '\u00A0\u00A0\u00A0\u00A0count', /^x\.yaml:8:1: there is a no-break space/],
  ['count: ', 'count:\u00A0', /^x\.yaml:8:11: there is a no-break space \(U\+00A0\)/],
  ['count: 2', 'count: 2\u202F', /^x\.yaml:8:13: there is a no-break space \(U\+202F\)/],
  ['  - a.py', '  -\u00A0a.py', /^x\.yaml:3:4: there is a no-break space/],
  ['kind', 'ki\u200Bnd', /^x\.yaml:7:7: there is an invisible character/],
  ['count: 2', 'count: many', /^x\.yaml:8: .*count: expected/],
])('YAML with %j written as %j gets its cause named', async (from, to, message) => {
  await expect(readShard(SHARD.replace(from, to))).rejects.toThrow(message);
});

const PROBES = `# A logger.
[[probe]]
name = "b"
kind = "module"
path = "a.py"
find = '"b"'
forbid_resolved = true
`;
const scoreWith = (files: Files) =>
  cli(withTool({ 'oracle.config.json': {}, 'a.py': 'log("b")\n', 'b.py': '', ...files }), [
    'score',
  ]);

test('probes with CR line ends are all asked', async () => {
  const { exitCode, stdout } = await scoreWith({ 'oracle.toml': PROBES.replaceAll('\n', '\r') });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('1/1')]);
});

test.each([
  ['oracle.toml', PROBES.replace('kind =', 'kind\u00A0='), /oracle\.toml:4:5: there is a no-break/],
  ['oracle.config.json', '{\n\u00A0"exclude": []}', /config\.json:2:1: there is a no-break/],
  [
    'oracle.config.json',
    '```json\n{}\n```\n',
    /config\.json: the text is in a Markdown code fence/,
  ],
  ['oracle.config.json', '{“exclude”: []}', /config\.json:1:2: .*straight double quotes/],
  ['oracle.config.json', '{"references": True}', /:1:16: not valid JSON: True is no string/],
])('what was pasted into %s is named, in %j', async (file, text, message) => {
  const { exitCode, stderr } = await scoreWith({ [file]: text });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('an overrides file with nothing in it warns, and one with {} does not', async () => {
  const texts = { empty: '', blank: '\uFEFF\r\n', comment: '// later\n', meant: '{}' };
  const files = Object.entries(texts).flatMap(([name, text]) => [
    [`${name}/oracle.config.json`, {}],
    [`${name}/a.ts`, ''],
    [`${name}/oracle.overrides.json`, text],
  ]);
  const root = makeFolder({ 'nx.json': {}, ...Object.fromEntries(files) });
  for (const command of ['update', 'check']) {
    const { exitCode, stderr } = await cli(root, [command]);
    const warned = [...stderr.matchAll(/(\w+): oracle\.overrides\.json is empty/g)];
    expect([exitCode, warned.map((match) => match[1])]).toEqual([0, ['blank', 'comment', 'empty']]);
  }
});
