import { describe, expect, test } from '@jest/globals';
import type { Edge } from '../libs/model/index.js';
import { assessStability, capture } from '../tools/api/index.js';
import { cli, cliJson } from './support/commands.js';
import {
  exists,
  list,
  makeFolder,
  pairs,
  read,
  remove,
  snapshot,
  writeFiles,
  type Files,
} from './support/folders.js';
import { packOf, step } from './support/packs.js';

describe('the engine', () => {
  test('capture keeps the shape of steps that did not raise, and no value', () => {
    const pack = {
      observations: [
        { kind: 'note', data: 1 },
        step('s1', 'order(item="tea")', '/orders', { fields: { size: 'L', item: 'tea' } }),
        { ...step('s2', 'pay', '/wrong'), data: { raised: 'Timeout' } },
        {
          kind: 'realization',
          step_id: 3,
          data: {
            surface: 'api',
            raised: null,
            mechanics: { action: 'pay', operation: 'charge', arguments: { b: 1, a: 2 } },
          },
        },
      ],
    };
    expect(capture(pack)).toEqual([
      {
        step: 's1',
        action: 'order',
        surface: 'browser',
        method: 'POST',
        target: '/orders',
        fields: ['item', 'size'],
      },
      {
        step: '3',
        action: 'pay',
        surface: 'api',
        method: 'CALL',
        target: 'charge',
        fields: ['a', 'b'],
      },
    ]);
    expect(() => capture({ observations: [{ kind: 'realization' }] })).toThrow(/observations\[0\]/);
  });

  test('stability needs enough runs on one path that is not empty', () => {
    const [same, other] = [packOf('/a', '/b'), packOf('/a', '/c')];
    expect(assessStability([same, same, same])).toMatchObject({
      stable: true,
      observations: 3,
      distinctPaths: 1,
      trajectories: { length: 2 },
    });
    expect(assessStability([same, same]).reason).toMatch(/too few/);
    expect(assessStability([same, capture(same)], { minRuns: 2 }).stable).toBe(true);
    expect(assessStability([packOf(), packOf(), packOf()]).reason).toMatch(
      /no run holds a successful step/,
    );
    expect(assessStability([same, same, other])).toMatchObject({
      stable: false,
      distinctPaths: 2,
      reason: expect.stringMatching(/step 2: .*\/b.*run 3 .*\/c/),
    });
    expect(assessStability([same, same, packOf('/a')]).stable).toBe(false);
  });
});

describe('computed imports', () => {
  const LOADER = `import importlib, importlib.util, runpy
def load(name):
    return importlib.import_module(
        "plugins." + name
    )
def load_file(path):
    spec = importlib.util.spec_from_file_location("loose", path)
    spec.loader.exec_module(importlib.util.module_from_spec(spec))
    runpy.run_path("extra/" + "script.py")
`;
  const fixture = (files: Files = {}) =>
    makeFolder({
      'oracle.config.json': {},
      'oracle.scenarios.json': {
        scenarios: { run: { entry: 'main.py', args: ['one'], claims: 'claims.py', timeout: 20 } },
      },
      'claims.py':
        'def claim_output(snapshot):\n    assert snapshot.stdout == "ok\\n" and snapshot["exit_code"] == 0\n    return "plugins.early" in snapshot.modules\n',
      'main.py':
        'import sys, loader, plugins.early\nloader.load("early")\nloader.load(sys.argv[1])\nloader.load_file("extra/loose.py")\nopen("made", "w")\nprint("ok")\n',
      'loader.py': LOADER,
      'plugins/__init__.py': '',
      'plugins/early.py': '',
      'plugins/one.py': '',
      'plugins/two.py': '',
      'extra/loose.py': '',
      'extra/script.py': '',
      ...files,
    });
  async function frozen(files: Files = {}) {
    const root = fixture(files);
    for (const command of ['observe', 'crystallize', 'update'])
      expect(await cli(root, [command, '.'])).toMatchObject({ exitCode: 0 });
    return root;
  }

  test('what runs agree on joins the graph as observed, replays, and thaws', async () => {
    const root = await frozen();
    const { edges, files } = await cliJson(root, ['graph', '.']);
    const observed = edges.filter((edge: { observed?: true }) => edge.observed);
    expect(pairs(observed)).toEqual(
      ['extra/loose', 'extra/script', 'plugins/early', 'plugins/one'].map(
        (name) => `loader.py -> ${name}.py`,
      ),
    );
    expect(observed[3]).toMatchObject({
      provenance: 'runtime-import',
      sites: [{ line: 3, container: 'load', observed: true }],
    });
    expect([exists(root, 'made'), files.includes('test_oracle_frozen_run.py')]).toEqual([
      false,
      false,
    ]);
    expect(read(root, 'test_oracle_frozen_run.py')).toMatch(
      /Ancestor scenario: "run"\n# Runs that agreed: 3\n# Observed version: "sources \w+"/,
    );
    expect((await cli(root, ['replay', '.'])).exitCode).toBe(0);
    await cli(root, ['thaw', '.']);
    expect(list(root).filter((name) => name.includes('frozen'))).toEqual([]);
    expect((await cli(root, ['replay', '.'])).stdout).toMatch(/no frozen path/);
  });

  test('check fails when a site changes or its target goes, but not when the site moves', async () => {
    const root = await frozen();
    const marker = `${makeFolder()}/ran`;
    writeFiles(root, {
      'loader.py': `open(${JSON.stringify(marker)}, "w")\n\n${LOADER}`.replaceAll('\n', '\r\n'),
    });
    expect([(await cli(root, ['check'])).exitCode, exists(marker)]).toEqual([0, false]);
    writeFiles(root, { 'loader.py': LOADER.replace('"plugins." +', '"others." +') });
    await cli(root, ['update']);
    expect(await cli(root, ['check'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/has changed.*observe/),
    });
    remove(writeFiles(root, { 'loader.py': LOADER }), 'plugins/one.py');
    expect((await cli(root, ['check'])).stdout).toMatch(/plugins\/one\.py is gone.*observe/);
  });

  const main = (...lines: string[]) =>
    ['import importlib, plugins.early', ...lines, 'print("ok")\n'].join('\n');
  const LOAD = 'importlib.import_module(name)';

  test('statements with one text stay apart, and a load counts beside a plain import or in exec', async () => {
    const lines = [
      'name = "plugins.early"',
      LOAD,
      'name = "plugins.one"',
      LOAD,
      'exec("import plugins." + "two")',
    ];
    const root = await frozen({ 'main.py': main(...lines) });
    const { edges, diagnostics } = await cliJson(root, ['graph', '.']);
    expect(
      edges.map(({ target, provenance, sites }: Edge) => [
        target,
        provenance,
        sites.map(({ line }) => line),
      ]),
    ).toEqual([
      ['plugins/early.py', 'module-import', [1, 3]],
      ['plugins/one.py', 'runtime-import', [5]],
      ['plugins/two.py', 'runtime-import', [6]],
    ]);
    expect(diagnostics.at(-1)).toMatchObject({
      line: 5,
      message: expect.stringContaining('were observed'),
    });
    writeFiles(root, { 'main.py': main(...lines.toSpliced(3, 1)) });
    expect((await cli(root, ['check'])).stdout).toMatch(/has changed.*observe/);
  });

  test('the guard does not pass because a frozen site has changed', async () => {
    const load = 'importlib.import_module("plugins. one".replace(" ", ""))';
    const root = await frozen({
      'main.py': main(load),
      'oracle.rules.json': {
        imports: [{ name: 'no', from: ['main.py'], forbid: ['plugins/one.py'] }],
      },
    });
    const kinds = async () =>
      (await cliJson(root, ['guard'])).results[0].violations.map(
        ({ kind }: { kind: string }) => kind,
      );
    expect(await kinds()).toEqual(['import']);
    writeFiles(root, { 'main.py': main(load.replace(', ', ',   ')) });
    expect(await kinds()).toEqual(['import']);
    writeFiles(root, { 'main.py': main(load.replace('" "', '"  "')) });
    expect(await kinds()).toEqual(['stale-frozen']);
  });

  test("a renamed scenario is pointed out, and a module that is someone's own is kept", async () => {
    const root = await frozen();
    writeFiles(root, {
      'oracle.scenarios.json': read(root, 'oracle.scenarios.json').replace('"run"', '"next"'),
      'test_oracle_frozen_next.py': '# Mine.\n',
    });
    await cli(root, ['observe', '.']);
    expect((await cli(root, ['crystallize', '.'])).stderr).toMatch(
      /was not written by crystallize/,
    );
    expect(read(root, 'test_oracle_frozen_next.py')).toBe('# Mine.\n');
    remove(root, 'test_oracle_frozen_next.py');
    expect((await cli(root, ['crystallize', '.'])).stderr).toMatch(
      /run is no scenario now.*thaw \. --scenario run/,
    );
  });

  test('a failed replay tells another path from a regression, and changes nothing', async () => {
    const root = await frozen();
    const main = read(root, 'main.py');
    const before = snapshot(writeFiles(root, { 'main.py': main.replace('sys.argv[1]', '"two"') }));
    expect(await cliJson(root, ['replay', '.'])).toMatchObject({
      exitCode: 1,
      results: [{ verdict: 'moved', advice: expect.stringContaining('thaw') }],
    });
    expect(snapshot(root)).toEqual(before);
    writeFiles(root, { 'main.py': main.replace('"ok"', '"no"') });
    expect((await cliJson(root, ['replay', '.'])).results[0]).toMatchObject({
      verdict: 'regression',
      failure: expect.stringContaining('claim_output'),
    });
    expect((await cli(root, ['crystallize', '.'])).stderr).toMatch(/sources have changed/);
  });

  test.each([
    [
      'picks a plugin by hash order',
      'import loader, plugins.early\nloader.load(["one", "two"][hash("x") % 2])\nprint("ok")\n',
      /differ at step/,
    ],
    ['fails its claims', 'import loader\nloader.load("one")\n', /no run holds a successful step/],
  ])('a scenario that %s is refused', async (_, main, reason) => {
    const root = fixture({ 'main.py': main });
    await cli(root, ['observe', '.', '--runs', '8']);
    expect(await cliJson(root, ['crystallize', '.'])).toMatchObject({
      exitCode: 1,
      stable: false,
      observations: 8,
      reason: expect.stringMatching(reason),
    });
    expect(exists(root, 'oracle.frozen.json')).toBe(false);
  });

  test.each<[string, Files, number, RegExp]>([
    ['no claim in its claims file', { 'claims.py': 'def helper(): pass\n' }, 2, /has no claims/],
    [
      'no claims file',
      { 'oracle.scenarios.json': { scenarios: { run: { entry: 'main.py' } } } },
      2,
      /no claims could never fail/,
    ],
    [
      'a space in its name',
      { 'oracle.scenarios.json': { scenarios: { 'a b': { claims: 'claims.py' } } } },
      2,
      /a b: this name must be made of letters/,
    ],
    [
      'an entry that exits too early',
      { 'main.py': 'import os; os._exit(0)' },
      1,
      /before its loads were saved/,
    ],
    [
      'a claim that is async',
      { 'claims.py': 'async def claim_x(snapshot): assert False\n' },
      2,
      /must be a plain function/,
    ],
    [
      'an entry that never ends',
      {
        'oracle.scenarios.json': {
          scenarios: { run: { entry: 'main.py', claims: 'claims.py', timeout: 0.5 } },
        },
        'main.py': 'while True: pass',
      },
      1,
      /did not end in 0\.5 s/,
    ],
  ])('observing a scenario with %s says why it cannot', async (_, files, exitCode, message) => {
    const result = await cli(fixture(files), ['observe', '.']);
    expect([result.exitCode, `${result.stdout}${result.stderr}`]).toEqual([
      exitCode,
      expect.stringMatching(message),
    ]);
  });
});
