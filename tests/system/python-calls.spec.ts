// Each call that imports a name is run, and its edges are held to the modules that it loaded.
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cliJson, PYTHON } from '../support/commands.js';
import { makeFolder } from '../support/folders.js';

const MARK = 'import os; print("loaded", os.path.relpath(__file__))\n';
const PACKAGE = {
  'shop/__init__.py': `${MARK}size = 1`,
  'shop/data/__init__.py': MARK,
  'shop/data/a.txt': '',
  'shop/tool/__init__.py': MARK,
  'shop/tool/__main__.py': MARK,
  'shop/till.py': `${MARK}import json\nsize = 1\ntable = {}\nclass Box: size = 1`,
  'shop/other.py': MARK,
};
const HEAD = `import importlib.resources, pkgutil, pydoc, runpy, unittest.mock
from importlib import resources as found
from unittest.mock import patch
`;

/** With `includeAncestors`, the edges are just the files that run. */
async function expectEdgesAreLoads(file: string, code: string, command: string[]) {
  const root = makeFolder({
    ...PACKAGE,
    'oracle.config.json': { includeAncestors: true },
    [file]: code,
  });
  const env = { PYTHONDONTWRITEBYTECODE: '1', PYTHONPATH: root };
  const { stdout } = await execa(command[0], command.slice(1), { cwd: root, env });
  const loaded = [...stdout.matchAll(/loaded (\S+)/g)].map((match) => match[1]);
  const { edges, diagnostics } = await cliJson(root, ['graph', '.']);
  expect(loaded).not.toEqual([]);
  expect([edges.map(({ target }: { target: string }) => target), diagnostics]).toEqual([
    [...new Set(loaded)].sort(),
    [],
  ]);
}

test.each([
  'importlib.resources.files("shop.data")',
  'found.files(package="shop.data")',
  'found.read_text("shop.data", "a.txt")',
  'found.read_binary("shop.data", "a.txt")',
  'found.open_text("shop.data", "a.txt")',
  'found.open_binary("shop.data", "a.txt")',
  'found.is_resource("shop.data", "a.txt")',
  'found.contents("shop.data")',
  'found.path("shop.data", "a.txt").__enter__()',
  'pkgutil.get_data("shop.data", "a.txt")',
  'pkgutil.resolve_name("shop.till.Box.size")',
  'pkgutil.resolve_name("shop.till:Box.size")',
  'pkgutil.resolve_name("shop:size")',
  'pydoc.locate("shop.till.Box")',
  'unittest.defaultTestLoader.loadTestsFromName("shop.till")',
  'runpy.run_module("shop.till")',
  'runpy.run_module(mod_name="shop.tool")',
  'patch("shop.till.size").start()',
  'patch("shop.till.Box.size").start()',
  'patch("shop.till.json.dumps").start()',
  'patch("shop.other", create=True).start()',
  'unittest.mock.patch(target="shop.size").start()',
  'patch.dict("shop.till.table").start()',
  'patch.multiple("shop.till", size=2).start()',
])('%s', (call) => expectEdgesAreLoads('main.py', HEAD + call, [PYTHON, 'main.py']));

test.each([
  'import pytest\npytest.importorskip("shop.till")',
  'from pytest import importorskip as need\nneed(modname="shop.data")',
  'pytest_plugins = "shop.till,shop.other"',
  'pytest_plugins = []\npytest_plugins.append("shop.till")',
  'pytest_plugins: list = ["shop.till"]\npytest_plugins += ("shop.data",)',
])('under pytest, %j', (code) =>
  expectEdgesAreLoads('test_a.py', `${code}\ndef test(): pass`, [
    'pytest',
    '-qs',
    '-p',
    'no:cacheprovider',
  ]),
);

test('with pytestPaths a name means the file that pytest loads', async () => {
  const root = makeFolder({
    'oracle.config.json': { pytestPaths: true },
    'helper.py': MARK,
    'tests/conftest.py': '',
    'tests/shared.py': MARK,
    'tests/unit/helper.py': MARK,
    'tests/unit/pack/__init__.py': '',
    'tests/unit/pack/helper.py': MARK,
    'tests/unit/pack/test_a.py': 'import helper, shared\ndef test(): pass',
  });
  const { stdout } = await execa('pytest', ['-qs', '-p', 'no:cacheprovider'], { cwd: root });
  const loaded = [...stdout.matchAll(/loaded (\S+)/g)].map((match) => match[1]).sort();
  expect(loaded).toHaveLength(2);
  expect((await cliJson(root, ['graph', '.'])).edges).toMatchObject(
    loaded.map((target) => ({ target })),
  );
});
