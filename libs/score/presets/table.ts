import type { ToolDeclaration } from '../../fixture/index.js';

const GRIMP_VERSION = 'import importlib.metadata as m; print("grimp", m.version("grimp"))';

/** Each gets the fixture's roots or its tsconfig, and no ignore list of its own. */
export const PRESETS: Readonly<Record<string, ToolDeclaration>> = {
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
    languages: ['python'],
  },
  grimp: {
    command: ['{python}', '-B', '{presets}/grimp_map.py', '{packageRoots}'],
    version: ['{python}', '-I', '-c', GRIMP_VERSION],
    format: 'map',
    languages: ['python'],
  },
  madge: {
    command: [
      'madge',
      '--json',
      '--extensions',
      'ts,tsx,mts,cts,js,jsx,mjs,cjs',
      '--ts-config',
      '{tsconfig}',
      '--basedir',
      '{fixtureRoot}',
      '.',
    ],
    version: ['madge', '--version'],
    format: 'map',
    languages: ['typescript'],
  },
  'dependency-cruiser': {
    command: [
      'depcruise',
      '--no-config',
      '--ts-pre-compilation-deps',
      '--ts-config',
      '{tsconfig}',
      '--output-type',
      'json',
      '.',
    ],
    version: ['depcruise', '--version'],
    format: 'depcruise',
    languages: ['typescript'],
  },
};
