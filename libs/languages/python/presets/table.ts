import type { Preset } from '../../../language/index.js';

/** What `{presets}` stands for, from this package's folder. */
export const PRESET_FOLDER = 'libs/languages/python/presets';

const GRIMP_VERSION = 'import importlib.metadata as m; print("grimp", m.version("grimp"))';

/** Each gets the fixture's roots, and no ignore list of its own. */
export const PRESETS: Readonly<Record<string, Preset>> = {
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
};
