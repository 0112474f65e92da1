// The helper builds no tree of what follows a file's last import. These files try to hide one there.
import { expect, test } from '@jest/globals';
import { cliJson } from './support/commands.js';
import { makeFolder } from './support/folders.js';

const REST = `def later():\n${'    pass\n'.repeat(100)}`;

const LOADING = [
  `import target\n${REST}`,
  `${REST}import target`,
  `${REST}    import target\n`,
  `${REST}from \\\n  target import a\n`,
  `${REST}text = """\n>>> """; import target\n`,
  `${REST}text = '''\n# '''; import target\n`,
  `${REST}# a comment\rimport target\n`,
  `${REST}from target import(a)\n`,
  `import target; text = """\n${REST}"""\n`,
  `import target; a = (1\n@ 2)\n${REST}`,
  `import target; a = 1 \\\n@ 2\n${REST}`,
  `import target\n@decorator\n${REST}`,
  // The symbol table refuses this, and the parser does not.
  `import target\n${REST}    nonlocal nothing\n`,
  `\uFEFFimport target\r\n${REST.replaceAll('\n', '\r\n')}`,
  `# coding: utf-7\n${REST}+AGk-mport target\n`,
];

const NOT_LOADING = [
  `${REST}    """\n    >>> import target\n    """\n`,
  `${REST}# import target\n`,
];

test('every import is found, and a late syntax error too', async () => {
  const texts = [...LOADING, ...NOT_LOADING];
  const root = makeFolder({
    'oracle.config.json': { allowUnparsed: ['broken.py'] },
    'target.py': '',
    'broken.py': `import target\n${REST}def (:\n`,
    ...Object.fromEntries(texts.map((text, index) => [`m${index}.py`, text])),
  });
  const { edges, diagnostics } = await cliJson(root, ['graph', '.']);
  const sources = edges.map(({ source }: { source: string }) => source);
  expect(sources).toEqual(LOADING.map((_, index) => `m${index}.py`).sort());
  expect(diagnostics).toMatchObject([{ file: 'broken.py', line: 103 }]);
});
