import { join } from 'node:path';
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import {
  AbsentError,
  generatePythonFixtureGraph,
  InputError,
  mergePythonOracleEdges,
  ParseError,
  partitionPythonOracleSegments,
  serializePythonOracleEdges,
} from '../tools/api/index.js';
import { PYTHON, wrapPython } from './support/commands.js';
import { edge, exists, makeFolder, pairs, read, snapshot, type Files } from './support/folders.js';

const derive = (files: Files, options = {}) =>
  generatePythonFixtureGraph({ fixtureRoot: makeFolder(files), interpreter: PYTHON, ...options });

describe('generatePythonFixtureGraph', () => {
  test('an edge keeps every site, with its line and container', async () => {
    const source =
      'class Box:\n    def open(self):\n        import b\nimport b\nfrom b import x, y\n';
    expect(await derive({ 'a.py': source, 'b.py': '' })).toEqual([
      {
        ...edge('a.py', 'b.py'),
        provenance: 'module-import',
        sites: [
          { line: 3, container: 'Box.open', provenance: 'runtime-import' },
          { line: 4, container: null, provenance: 'module-import' },
          { line: 5, container: null, provenance: 'module-import' },
        ],
      },
    ]);
  });

  test('an option wins over the config, and the folder is left as it was', async () => {
    const files = {
      'x/a.py': 'import b',
      'x/b.py': '',
      'oracle.config.json': { exclude: ['x/b.py'] },
    };
    const fixtureRoot = makeFolder(files);
    const before = snapshot(fixtureRoot);
    const options = { fixtureRoot, interpreter: PYTHON, packageRoots: ['.\\x'] };
    expect(await generatePythonFixtureGraph(options)).toEqual([]);
    expect(pairs(await generatePythonFixtureGraph({ ...options, exclude: [] }))).toEqual([
      'x/a.py -> x/b.py',
    ]);
    expect(snapshot(fixtureRoot)).toEqual(before);
  });

  test('env reaches the interpreter, and a PYTHON key gives a warning and no effect', async () => {
    const tools = makeFolder({ 'sitecustomize.py': 'open(__file__ + ".ran", "w")' });
    const interpreter = wrapPython(join(tools, 'python'), `echo "$MARK" > ${tools}/seen`);
    const warnings: string[] = [];
    const env = { MARK: 'here', PYTHONPATH: tools };
    await derive(
      { 'a.py': '' },
      { interpreter, env, onWarning: (text: string) => warnings.push(text) },
    );
    expect(read(tools, 'seen')).toBe('here\n');
    expect(exists(tools, 'sitecustomize.py.ran')).toBe(false);
    expect(warnings).toEqual([expect.stringMatching(/PYTHONPATH, which has no effect/)]);
  });

  test('a link is not a node, but its name resolves', async () => {
    const fixtureRoot = makeFolder({
      'main.py': 'import x, linked.y',
      'x.py': '',
      'src/real/y.py': '',
    });
    symlinkSync('../x.py', join(fixtureRoot, 'src/x.py'));
    symlinkSync('src/real', join(fixtureRoot, 'linked'));
    const warnings: string[] = [];
    const onWarning = (text: string) => void warnings.push(text.split(' ')[0]);
    expect(
      await generatePythonFixtureGraph({ fixtureRoot, interpreter: PYTHON, onWarning }),
    ).toEqual([]);
    expect(warnings).toEqual(['linked', 'src/x.py']);
  });

  test('file names compare in NFC and with their case', async () => {
    const edges = await derive({
      'a.py': 'import café, upper',
      'cafe\u0301.py': '',
      'Upper.py': '',
    });
    expect(pairs(edges)).toEqual(['a.py -> caf\u00e9.py']);
  });

  test.each([
    ['a file that does not parse', { 'a.py': '\ndef (' }, {}, ParseError, /a\.py:2/],
    [
      'an absent interpreter',
      { 'a.py': '' },
      { interpreter: '/no/python' },
      AbsentError,
      /\/no\/python/,
    ],
    ['an unknown option', { 'a.py': '' }, { packageRoot: [] }, InputError, /"packageRoots"\?/],
    ['a missing folder', {}, { fixtureRoot: '/no/folder' }, InputError, /no such folder/],
  ])('%s rejects with a typed error', async (_, files, options, type, message) => {
    const error = await derive(files, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(type);
    expect(error.message).toMatch(message);
  });
});

describe('overrides', () => {
  const derived = (source: string, target: string) => ({
    ...edge(source, target),
    provenance: 'module-import',
  });
  const edges = [derived('c.py', 'd.py'), derived('a.py', 'b.py'), derived('a.py', 'c.py')];
  const template = { ...edge('a.py', 'page.html', 'renders'), note: 'by name' };
  const overrides = {
    manualEdges: [
      template,
      edge('.\\a.py', 'b.py'),
      edge('a.py', 'b.py'),
      edge('c.py', 'd.py', 'uses'),
    ],
    suppressedEdges: [edge('a.py', 'c.py')],
  };

  test('the partition says which manual edges are derived', () => {
    expect(partitionPythonOracleSegments(edges, overrides)).toEqual({
      autoEdges: [edges[2], edges[0]],
      matchedManualEdges: [edges[1]],
      manualEntries: [edge('a.py', 'b.py'), template, edge('c.py', 'd.py', 'uses')],
      missingManualEntries: [template, edge('c.py', 'd.py', 'uses')],
    });
  });

  test('the merge adds manual edges and leaves out suppressed ones', () => {
    const merged = mergePythonOracleEdges(edges, overrides);
    expect(pairs(merged.autoRecords)).toEqual(['a.py -> b.py', 'a.py -> c.py', 'c.py -> d.py']);
    expect(merged.autoEdges).toHaveLength(3);
    expect(merged.matchedManualRecords).toEqual([edge('a.py', 'b.py')]);
    expect(merged.mergedRecords).toEqual([
      edge('a.py', 'b.py'),
      edge('a.py', 'page.html', 'renders'),
      edge('c.py', 'd.py'),
      edge('c.py', 'd.py', 'uses'),
    ]);
    expect(mergePythonOracleEdges(edges).mergedRecords).toEqual(merged.autoRecords);
  });
});

test('serializing sorts by code point, drops repeats and keeps three fields in order', () => {
  const targets = ['😀.py', '～.py', 'a.py', 'Z.py', 'a.py'];
  const text = serializePythonOracleEdges(
    targets.map((target) => ({ relation: 'r', target, extra: 1, source: 's' })),
  );
  const sorted = ['Z.py', 'a.py', '～.py', '😀.py'].map((target) => edge('s', target, 'r'));
  expect(text).toBe(`${JSON.stringify(sorted, null, 2)}\n`);
  expect(serializePythonOracleEdges([])).toBe('[]\n');
});
