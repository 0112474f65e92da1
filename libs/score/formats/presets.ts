import type { ReferencePreset } from '../../language/index.js';

/** The presets for every language that has references. */
export const COMMON_PRESETS: Readonly<Record<string, ReferencePreset>> = {
  ctags: {
    command: ['ctags', '--options=NONE', '--recurse', '--excmd=number', '-f', '{outFile}', '.'],
    version: ['ctags', '--version'],
    format: 'tags',
    tolerate: ['rebindings'],
  },
};
