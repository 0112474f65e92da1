import type { ReferencePreset } from '../../../language/index.js';

/** What `{presets}` stands for, from this package's folder. */
export const PRESET_FOLDER = 'libs/languages/python/presets';

const GRIMP_VERSION = 'import importlib.metadata as m; print("grimp", m.version("grimp"))';

const JEDI_VERSION = 'import jedi; print("jedi", jedi.__version__)';

const PYRIGHT_FILES = { 'pyrightconfig.json': '{"extraPaths": {packageRootsJson}}' };

/** What type checkers leave without an answer. */
const OMITTED = ['strings', 'unchecked'];

/** Each gets the fixture's roots, and no ignore list of its own. */
export const PRESETS: Readonly<Record<string, ReferencePreset>> = {
  ruff: {
    command: [
      'ruff',
      'analyze',
      'graph',
      '--quiet',
      '--isolated',
      '--config',
      'src={packageRootsJson}',
      '--config',
      'exclude=[]',
      '--config',
      'respect-gitignore=false',
    ],
    version: ['ruff', '--version'],
    format: 'map',
  },
  grimp: {
    command: ['{python}', '-B', '{presets}/grimp_map.py', '{packageRoots}'],
    version: ['{python}', '-I', '-c', GRIMP_VERSION],
    format: 'map',
  },
  pyright: {
    command: ['pyright-langserver', '--stdio'],
    version: ['pyright', '--version'],
    format: 'lsp',
    files: PYRIGHT_FILES,
    tolerate: ['rebindings', 'stubs', 'module-attributes', ...OMITTED],
  },
  'scip-python': {
    // With no list of installed packages it would ask pip, and with no version it would ask git.
    command: [
      ...['scip-python', 'index', '--quiet', '--output', '{outFile}'],
      ...['--project-version', '0', '--environment', '.scip-packages.json'],
    ],
    version: ['scip-python', '--version'],
    format: 'scip',
    facts: ['references'],
    files: { ...PYRIGHT_FILES, '.scip-packages.json': '[]' },
    tolerate: ['rebindings', 'dotted-modules', 'overloads', ...OMITTED],
  },
  ty: {
    command: ['ty', 'server'],
    version: ['ty', '--version'],
    format: 'lsp',
    files: { 'ty.toml': '[environment]\nroot = {packageRootsJson}\n' },
    tolerate: ['constructors', 'callables', 'rebindings', 'dotted-modules', ...OMITTED],
  },
  pyrefly: {
    command: ['pyrefly', 'lsp'],
    version: ['pyrefly', '--version'],
    format: 'lsp',
    files: { 'pyrefly.toml': 'search-path = {packageRootsJson}\n' },
    tolerate: ['constructors', 'callables', 'rebindings', 'dotted-modules', 'unchecked'],
  },
  jedi: {
    command: ['{python}', '-B', '{presets}/jedi_server.py', '{packageRoots}'],
    version: ['{python}', '-I', '-c', JEDI_VERSION],
    format: 'lsp',
    settle: 0,
    tolerate: ['rebindings', 'stubs', 'strings'],
  },
};
