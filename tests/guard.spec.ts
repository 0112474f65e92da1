import { symlinkSync } from 'node:fs';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { cli, cliJson } from './support/commands.js';
import {
  edge,
  list,
  makeFolder,
  read,
  REPOSITORY,
  snapshot,
  writeFiles,
  type Files,
} from './support/folders.js';

interface Violation {
  kind: string;
  file: string;
  line: number;
  container?: string;
  chain?: string[];
}

async function violationsIn(root: string, ...args: string[]): Promise<Violation[]> {
  const { results, exitCode, stderr } = await cliJson(root, ['guard', ...args]);
  expect([exitCode, stderr]).toEqual([results[0].violations?.length > 0 ? 1 : 0, '']);
  return results[0].violations;
}
const places = (violations: Violation[]) => violations.map(({ file, line }) => `${file}:${line}`);
const kinds = async (root: string) => (await violationsIn(root)).map(({ kind }) => kind);

describe('import rules', () => {
  const RULE = {
    name: 'below',
    from: ['app/merge/**'],
    forbid: ['app/cli/**'],
    except: ['app/cli/console.py'],
  };
  const app = (rules: object, files: Files) =>
    makeFolder({
      'oracle.rules.json': rules,
      ...Object.fromEntries(
        [
          '__init__',
          'cli/__init__',
          'cli/commands',
          'cli/console',
          'merge/a',
          'merge/b',
          'core',
        ].map((name) => [`app/${name}.py`, '']),
      ),
      ...files,
    });

  test('each planted form is caught at its site, and the near misses pass', async () => {
    const forms = [
      'import app.cli.commands',
      'from app.cli.commands import run',
      'from app.cli import commands',
      'from ..cli import commands',
      'importlib.import_module("app.cli.commands")',
      '__import__("app.cli.commands")',
    ];
    const allowed =
      'import importlib, logging\nfrom app.cli import console\nlog = logging.getLogger("app.cli.commands")\n';
    const files = {
      'app/merge/a.py': `${allowed}${forms.join('\n')}\ndef go():\n${forms.map((form) => `    ${form}\n`).join('')}`,
      'app/merge/b.py': allowed,
      'oracle.overrides.json': { suppressedEdges: [edge('app/merge/a.py', 'app/cli/commands.py')] },
    };
    const found = await violationsIn(app({ imports: [RULE] }, files));
    expect(found.map(({ line, container }) => [line, container])).toEqual([
      ...forms.map((_, index) => [4 + index, null]),
      ...forms.map((_, index) => [11 + index, 'go']),
    ]);
  });

  test('a rule can be transitive, and can leave out types', async () => {
    const files = {
      'app/merge/a.py': 'import app.core, app.cli.console',
      'app/merge/b.py': 'TYPE_CHECKING = False\nif TYPE_CHECKING:\n    import app.cli.commands',
      'app/core.py': 'import app.cli.commands',
      'app/cli/console.py': 'import app.cli.commands',
    };
    expect(places(await violationsIn(app({ imports: [RULE] }, files)))).toEqual([
      'app/merge/b.py:3',
    ]);
    expect(
      await violationsIn(
        app({ imports: [{ ...RULE, transitive: true, ignoreTypeOnly: true }] }, files),
      ),
    ).toMatchObject([{ chain: ['app/merge/a.py', 'app/core.py', 'app/cli/commands.py'] }]);
  });

  test('layers point down, and a cycle is reported at each of its sites, in TypeScript too', async () => {
    const files = {
      'ui/a.ts': 'import "../db/b"',
      'db/b.ts': '\nimport "../ui/a"',
      'db/c.ts': 'import "./b"',
    };
    expect(
      places(
        await violationsIn(makeFolder({ ...files, 'oracle.rules.json': { layers: ['ui', 'db'] } })),
      ),
    ).toEqual(['db/b.ts:2']);
    expect(
      places(await violationsIn(makeFolder({ ...files, 'oracle.rules.json': { noCycles: true } }))),
    ).toEqual(['db/b.ts:2', 'ui/a.ts:1']);
  });

  test('a layer that lies inside another keeps its files, above it or below', async () => {
    const files = { 'app/merge/a.py': 'import app.core', 'app/core.py': 'import app.merge.b' };
    const broken = async (layers: string[]) => places(await violationsIn(app({ layers }, files)));
    expect(await broken(['app', 'app/merge'])).toEqual(['app/merge/a.py:1']);
    expect(await broken(['app/merge', 'app'])).toEqual(['app/core.py:1']);
  });

  test('a ledger fails on a new user of the exception, and on one that no longer needs it', async () => {
    const rules = { imports: [{ ...RULE, ledger: ['app/merge/a.py'] }] };
    const use = 'import app.cli.console';
    expect(await kinds(app(rules, { 'app/merge/a.py': use }))).toEqual([]);
    expect(await kinds(app(rules, { 'app/merge/b.py': use }))).toEqual(['ledger', 'stale-ledger']);
  });

  test.each([
    ['a file with no rule', {}, /has no rule/],
    [
      'a rule whose glob matches nothing',
      { imports: [{ ...RULE, forbid: ['app/clj/**'] }] },
      /"app\/clj\/\*\*" matches no source file/,
    ],
    [
      'a rule that excepts everything',
      { imports: [{ ...RULE, except: ['app/**'] }] },
      /could never fail/,
    ],
    ['a rule that forbids nothing', { imports: [{ name: 'x', from: ['app'] }] }, /exactly one of/],
    [
      'a layer with no file of its own',
      { layers: ['app/cli', 'app/cli/**'] },
      /has no file of its own/,
    ],
    [
      'a pair of layers that overlap',
      { layers: ['app/cli', '**/__init__.py'] },
      /app\/cli\/__init__\.py is in the layers/,
    ],
    [
      'a layer that is all excepted',
      { imports: [{ name: 'x', layers: ['app/cli', 'app/merge'], except: ['app/cli'] }] },
      /could never fail/,
    ],
    ['a cycle rule among no files', { noCycles: ['app/cli', '!app/**'] }, /could never fail/],
  ])('%s cannot fail, and is refused', async (_, rules, message) => {
    expect(await cli(app(rules, {}), ['guard'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test('SARIF gives each violation its place', async () => {
    const { stdout } = await cli(
      app({ imports: [RULE] }, { 'app/merge/a b.py': '\nimport app.cli' }),
      ['guard', '--format', 'sarif'],
    );
    const physicalLocation = {
      artifactLocation: { uri: 'app/merge/a%20b.py' },
      region: { startLine: 2 },
    };
    expect(JSON.parse(stdout)).toMatchObject({
      version: '2.1.0',
      runs: [{ results: [{ ruleId: 'below', locations: [{ physicalLocation }] }] }],
    });
  });
});

describe('the census', () => {
  // A comment gives the kind, the form, and a word of the fix.
  const SOURCE = `
import contextlib, os, sys, pytest
import os as system
from os import environ as variables
from pathlib import Path
from sys import path
from unittest import mock
ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))  # sys.path call redundant
path.append(os.path.join(os.path.dirname(__file__), "vendor"))  # sys.path call package
os.environ["A"] = "1"  # os.environ item-assignment autouse
def test_forms():
    system.chdir("/")  # cwd call monkeypatch.chdir
    variables.setdefault("A", "1")  # os.environ call setenv
    env = os.environ
    env.update(A="1", OWNED="1")  # os.environ call setenv
    os.putenv("A", "1")  # os.environ call setenv
    del sys.modules["x"]  # sys.modules del delitem
    sys.modules.pop("x")  # sys.modules call delitem
    sys.path[:] = []  # sys.path slice-assignment syspath_prepend
    a, sys.argv = 1, []  # sys.argv rebinding setattr
    sys.argv += ["x"]  # sys.argv augmented-assignment setattr
    setattr(sys, "argv", [])  # sys.argv setattr setattr
    os.environ["OWNED"] = "1"
    os.environ.pop("OWNED")  # os.environ call delenv
    del os.environ["OWNED"]  # os.environ del delenv
def test_detours(given=os.environ, *, other=None):
    given["A"] = other["A"] = "1"  # os.environ item-assignment setenv
    (named := os.environ)["A"] = "1"  # os.environ item-assignment setenv
    __import__("os.path").environ["A"] = "1"  # os.environ item-assignment setenv
    sys.modules["os"].chdir("/")  # cwd call monkeypatch.chdir
    getattr(sys, "path").append("x")  # sys.path call syspath_prepend
    sys.__dict__["argv"] = vars(os)["sep"] = []  # sys.argv rebinding setattr
    for mapping in ({}, os.environ):
        mapping.pop("A")  # os.environ call delenv
    for entry in sys.path:
        entry.append(getattr(other, "path").append("x"))
def test_restores():
    os.chdir("/")  # cwd call contextlib.chdir
    try:
        os.environ["A"] = "1"  # os.environ item-assignment patch.dict
    finally:
        os.chdir("back")  # cwd call contextlib.chdir
        os.environ.clear()  # os.environ call patch.dict
        sys.argv = []  # sys.argv rebinding patch.object
        sys.modules.pop("x")  # sys.modules call monkeypatch
@pytest.fixture(scope="module")
def wide():
    os.chdir("/")  # cwd call MonkeyPatch.context
def test_near_misses(monkeypatch, path):
    path.append(os.environ.get("A") or sys.argv[0])
    copy = os.environ.copy()
    copy["A"] = dict(os.environ)["A"]
    list(sys.path).append("sys.path.insert(0, 'x')")
    sys.modules["x"].name = sys.stdout = 1
    monkeypatch.chdir("/"); monkeypatch.setattr(sys, "argv", [])
    with contextlib.chdir("/"), mock.patch.dict(os.environ), mock.patch.object(sys, "argv", []):
        variables = {}
        variables["A"] = 1
`;

  test('it finds each write through aliases, with its fix, and nothing else', async () => {
    const root = makeFolder({
      'tests/test_a.py': SOURCE,
      'oracle.rules.json': { globalState: { delegatedEnvKeys: ['OWNED'] } },
    });
    const expected = SOURCE.split('\n').flatMap((text, index) => {
      const [kind, form, word] = text.split('  # ')[1]?.split(' ') ?? [];
      return kind ? [{ line: index + 1, kind, form, fix: expect.stringContaining(word) }] : [];
    });
    const { sites } = await cliJson(root, ['census', '.']);
    expect(sites).toMatchObject(expected);
    expect([sites[0].qualname, sites[3].qualname]).toEqual(['<module>', 'test_forms']);
    expect((await cli(root, ['census', '.', '--format', 'tsv'])).stdout.split('\n')[1]).toMatch(
      /^tests\/test_a\.py\t9\t<module>\tsys\.path\tcall\t/,
    );
  });
});

describe('the allowlist', () => {
  const writes = (amount: number) =>
    `import os\ndef test():\n${'    os.chdir("/")\n'.repeat(amount)}    pass\n`;
  const SHARDS = ['oracle.allowlist/shard-1.yaml', 'oracle.allowlist/shard-2.yaml'];
  const rules = (more = {}) => ({
    'oracle.rules.json': { globalState: { include: ['tests/**'], ...more } },
  });
  async function adopted() {
    const root = makeFolder({
      ...rules(),
      'tests/a.py': writes(3),
      'tests/b.py': writes(2),
      'tests/c.py': writes(1),
      'other.py': writes(1),
    });
    expect(await violationsIn(root, '--init-allowlist', '--shards', '2')).toEqual([]);
    return root;
  }

  test('adoption is balanced and repeatable, and is not done twice', async () => {
    const root = await adopted();
    expect(SHARDS.map((file) => parse(read(root, file)).files)).toEqual([
      ['tests/a.py'],
      ['tests/b.py', 'tests/c.py'],
    ]);
    expect(snapshot(join(await adopted(), 'oracle.allowlist'))).toEqual(
      snapshot(join(root, 'oracle.allowlist')),
    );
    expect((await cli(root, ['guard', '--init-allowlist'])).stderr).toMatch(/only shrinks/);
  });

  test('moved code passes, more sites fail, fewer are stale, and pruning never adds', async () => {
    const root = await adopted();
    expect(await kinds(writeFiles(root, { 'tests/a.py': `\n\n${writes(3)}` }))).toEqual([]);
    writeFiles(root, {
      'tests/a.py': writes(4),
      'tests/b.py': writes(1),
      'tests/c.py': '',
      [SHARDS[1]]: `# ours\n${read(root, SHARDS[1])}`,
    });
    expect(await kinds(root)).toEqual([
      'stale-row',
      'stale-row',
      'write',
      'write',
      'write',
      'write',
    ]);
    expect(await violationsIn(root, '--prune')).toHaveLength(4);
    expect(read(root, SHARDS[1])).toMatch(/^# ours\n/);
    expect(parse(read(root, SHARDS[1]))).toMatchObject({
      files: ['tests/b.py'],
      rows: [{ count: 1 }],
    });
  });

  test('pruning keeps each comment with its row, and outlives an anchor', async () => {
    const row = (name: string, reason: string) =>
      `  - file: tests/${name}.py\n    qualname: test\n    kind: cwd\n    count: 1\n    class: transitional\n    reason: ${reason}\n`;
    const root = makeFolder({
      ...rules(),
      'tests/b.py': writes(1),
      [SHARDS[0]]: `files: [tests/a.py, tests/b.py]\nrows:\n  # on a\n${row('a', '&why Old.')}    # on b\n${row('b', '*why # after b')}`,
    });
    expect(await violationsIn(root, '--prune')).toEqual([]);
    expect(read(root, SHARDS[0]).split('rows:\n')[1]).toBe(
      `  # on b\n${row('b', 'Old. # after b')}`,
    );
  });

  test('shards, classes, caps, the seal and the scan itself are checked', async () => {
    const root = await adopted();
    const [first, second] = SHARDS.map((file) => parse(read(root, file)));
    const shards = (one: object[], two: object[]) => ({
      [SHARDS[0]]: stringify({ ...first, rows: one }),
      [SHARDS[1]]: stringify({ ...second, rows: two }),
    });
    const owned = shards([{ ...first.rows[0], class: 'bootstrap' }], second.rows);
    const trials: [Files, string[]][] = [
      [shards([], [...first.rows, ...second.rows]), ['wrong-shard']],
      [shards(first.rows, [...first.rows, ...second.rows]), ['duplicate-row']],
      [owned, ['unknown-class']],
      [rules({ classes: { bootstrap: 3 }, totalCap: 6 }), []],
      [rules({ classes: { bootstrap: 2 }, totalCap: 5 }), ['over-cap', 'over-cap']],
      [rules({ classes: { bootstrap: 3 }, sealed: true }), ['sealed', 'sealed']],
      [
        { ...rules({ classes: { bootstrap: 3 }, minFiles: 5 }), 'tests/d.py': 'def (' },
        ['too-few-files', 'unparsed'],
      ],
    ];
    for (const [files, expected] of trials)
      expect(await kinds(writeFiles(root, files))).toEqual(expected);
  });
});

describe('this repository', () => {
  const GUARDED = ['libs', 'tools', 'oracle.rules.json', 'package.json', 'tsconfig.base.json'];
  const copyOf = (...paths: string[]) => {
    const root = makeFolder();
    for (const path of paths) cpSync(join(REPOSITORY, path), join(root, path), { recursive: true });
    return root;
  };

  test('keeps its layers, and a planted violation fails', async () => {
    const root = copyOf(...GUARDED);
    expect(await kinds(root)).toEqual([]);
    writeFiles(root, {
      'libs/graph/planted.ts': "export const up = () => import('../oracle/index.js');",
    });
    expect(places(await violationsIn(root))).toEqual(['libs/graph/planted.ts:1']);
  });

  test('lets only the registry import a language, even for a type', async () => {
    const root = copyOf(...GUARDED);
    const planted = {
      'libs/language/registry/planted.ts': "import '../../languages/python/index.js';",
      'libs/languages/typescript/planted.ts': "import '../python/index.js';",
      'libs/oracle/planted.ts': "import '../languages/typescript/index.js';",
      'libs/score/planted.ts': "import type * as own from '../languages/python/settings.js';",
      'tools/api/planted.ts': "import '../../libs/languages/python/index.js';",
    };
    writeFiles(root, {
      ...planted,
      'libs/shrink/fine.ts': "import '../language/registry/index.js';",
    });
    expect([...new Set(places(await violationsIn(root)))].sort()).toEqual(
      Object.keys(planted).map((file) => `${file}:1`),
    );
  });

  test("keeps a language's file names and settings in its folder", () => {
    const knowing = ['libs', 'tools'].flatMap((top) =>
      Object.entries(snapshot(join(REPOSITORY, top)))
        .filter(([, text]) => /__init__|index\.ts|tsconfig|packageRoots/.test(text))
        .map(([file]) => `${top}/${file}`)
        .filter(
          (file) => /(?<!\.spec)\.ts$/.test(file) && !/^(libs.languages|tools.bench)/.test(file),
        ),
    );
    // These two have released options of those names.
    expect(knowing.sort()).toEqual(['tools/api/python.ts', 'tools/api/typescript.ts']);
  });

  test('needs every row of its allowlist', async () => {
    const root = join(copyOf('python-helpers'), 'python-helpers');
    expect(await kinds(root)).toEqual([]);
    const file = `oracle.allowlist/${list(root, 'oracle.allowlist')[0]}`;
    const { files, rows } = parse(read(root, file));
    for (const index of rows.keys()) {
      expect(
        await kinds(
          writeFiles(root, { [file]: stringify({ files, rows: rows.toSpliced(index, 1) }) }),
        ),
      ).toEqual(['write']);
    }
  });
});

test('a linked test file is not passed over in silence, and a ledger takes no glob', async () => {
  const root = makeFolder({
    'oracle.rules.json': { globalState: { include: ['tests/**'] } },
    'tests/a.py': '',
    'b.py': '',
  });
  symlinkSync('../b.py', join(root, 'tests/linked.py'));
  for (const command of ['guard', 'census'])
    expect((await cli(root, [command, '.'])).stderr).toMatch(/linked\.py is a symbolic link/);
  const rule = {
    name: 'no',
    from: ['tests/**'],
    forbid: ['b.py'],
    except: ['b.py'],
    ledger: ['tests/*.py'],
  };
  expect(
    (await cli(writeFiles(root, { 'oracle.rules.json': { imports: [rule] } }), ['guard'])).stderr,
  ).toMatch(/ledger takes no glob/);
});

test('the census knows which module an importer returns', async () => {
  const lines = [
    'import importlib',
    '__import__("os.path", globals(), locals(), [], 0).chdir("/")',
    '__import__("os.path", fromlist=None).chdir("/")',
    'importlib.import_module(f"os").chdir("/")',
    '__import__("os.path", fromlist=["x"]).chdir("/")',
  ];
  const { sites } = await cliJson(makeFolder({ 'a.py': lines.join('\n') }), ['census', '.']);
  expect(sites.map(({ line }: { line: number }) => line)).toEqual([2, 3, 4]);
});
