import type { Preset } from '../../language/index.js';

/** Each gets the fixture's tsconfig, and no ignore list of its own. */
export const PRESETS: Readonly<Record<string, Preset>> = {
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
  },
};
