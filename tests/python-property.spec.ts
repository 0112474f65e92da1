// Builds random package trees, lets CPython import them, and compares what loaded with the oracle.
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import fc from 'fast-check';
import { cli, PYTHON } from './support/commands.js';
import { makeFolder, readJson, writeFiles } from './support/folders.js';

const SEED = 20_26;
const BATCHES = 6;

const name = fc.constantFrom('a', 'b', 'html');
const dotted = fc.array(name, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('.'));
const statement = fc.oneof(
  dotted.map((module) => `import ${module}`),
  fc.tuple(dotted, name).map(([module, member]) => `from ${module} import ${member}`),
  dotted.map((module) => `from ${module} import *`),
  dotted.map((module) => `import importlib; importlib.import_module("${module}")`),
  fc
    .tuple(dotted, name)
    .map(([module, member]) => `__import__("${module}", fromlist=["${member}"])`),
  fc
    .tuple(fc.constantFrom('.', '..', '...'), name)
    .map(([dots, member]) => `from ${dots} import ${member}`),
  fc
    .tuple(fc.constantFrom('.', '..'), dotted)
    .map(([dots, module]) => `from ${dots}${module} import *`),
);
const folder = fc
  .tuple(fc.constantFrom('one', 'two'), fc.array(name, { maxLength: 2 }))
  .map(([root, parts]) => [root, ...parts].join('/'));
const packageBody = fc.oneof(
  fc.constant(''),
  name.map((bound) => `${bound} = 1\n`),
  name.map((bound) => `${bound} = 1\ndel ${bound}\n`),
  fc.uniqueArray(name).map((names) => `__all__ = ${JSON.stringify(names)}\n`),
);
const file = fc.oneof(
  fc.tuple(folder, name).map(([parent, stem]) => [`${parent}/${stem}.py`, '']),
  fc
    .tuple(folder, name, packageBody)
    .map(([parent, stem, body]) => [`${parent}/${stem}/__init__.py`, body]),
);
const tree = fc.record({
  files: fc.array(file, { maxLength: 24, size: 'max' }),
  importers: fc.array(fc.tuple(folder, statement), { maxLength: 20, size: 'max' }),
});
// One run of the command takes many trees. A failure shrinks to one tree with one importer.
const batch = fc.array(tree, { minLength: 1, maxLength: 50, size: 'max' });
type Batch = typeof batch extends fc.Arbitrary<infer Trees> ? Trees : never;

// Each importer runs alone, under the name that its root gives it, with nothing loaded before.
const IMPORT_EACH = `
import importlib, json, os, sys
known, path, answers = set(sys.modules), list(sys.path), []
for root, file in json.load(sys.stdin):
    for name in set(sys.modules) - known:
        del sys.modules[name]
    sys.path[:] = [root + "/one", root + "/two", *path]
    try:
        exec(open(root + "/" + file).read(), {"__package__": ".".join(file.split("/")[1:-1])})
        failed = False
    except (ImportError, AttributeError):
        failed = True
    files = (getattr(module, "__file__", None) or "" for module in sys.modules.values())
    loaded = [os.path.relpath(one, root) for one in files if one.startswith(root + "/")]
    answers.append({"failed": failed, "loaded": sorted(loaded)})
print(json.dumps(answers))
`;

/** Gives the number of imports that succeeded and loaded a file. */
async function expectAgreement(trees: Batch) {
  const workspace = makeFolder({ 'nx.json': {} });
  const importers = trees.flatMap((one, index) => {
    const root = writeFiles(join(workspace, `t${index}`), {
      'oracle.config.json': { packageRoots: ['one', 'two'], includeAncestors: true },
      'one/keep.py': '',
      'two/keep.py': '',
      ...Object.fromEntries(one.files),
    });
    return one.importers.map(([parent, code], number) => {
      const source = `${parent}/importer${number}.py`;
      writeFiles(root, { [source]: `${code}\n` });
      return { fixture: `t${index}`, root, source, code };
    });
  });
  expect((await cli(workspace, ['generate', '--strict'])).exitCode).toBe(0);
  const input = JSON.stringify(importers.map(({ root, source }) => [root, source]));
  const answers = JSON.parse(
    (await execa(PYTHON, ['-I', '-S', '-B', '-c', IMPORT_EACH], { input })).stdout,
  );

  let exact = 0;
  for (const [index, { fixture, source, code }] of importers.entries()) {
    const { failed, loaded } = answers[index];
    const targets = readJson(workspace, '.oracle', fixture, 'oracle/edges.json')
      .filter((edge: { source: string }) => edge.source === source)
      .map((edge: { target: string }) => edge.target);
    // `import m.x` loads the plain module m before it fails. The statement does not name m.
    const named = loaded.filter(
      (one: string) => !failed || one.endsWith('__init__.py') || targets.includes(one),
    );
    expect({ fixture, source, code, targets }).toEqual({ fixture, source, code, targets: named });
    if (!failed && loaded.length > 0) exact += 1;
  }
  return exact;
}

test('the oracle names the files that CPython loads, in random package trees', async () => {
  let exact = 0;
  const property = fc.asyncProperty(batch, async (trees) => {
    exact += await expectAgreement(trees);
  });
  await fc.assert(property, { seed: SEED, numRuns: BATCHES, unbiased: true });
  expect(exact).toBeGreaterThan(200);
});
