import type { ToolchainPlaces } from '../../language/bridge/index.js';
import type { Provenance } from '../../model/index.js';

/** The helper's sources, from this package's folder. */
export const HELPER_FOLDER = 'libs/languages/ruby/helper';

export const EXTENSIONS = ['.rb', '.rake', '.ru'];

/** Where users choose a Ruby. */
export const PLACES: ToolchainPlaces = {
  setting: 'ruby',
  versionFiles: {
    '.ruby-version': /^\s*(\S+)/,
    '.tool-versions': /^\s*ruby[ \t]+(\S+)/m,
  },
};

export const PROVENANCES = [
  { name: 'module-import', relation: 'requires', when: 'load' },
  { name: 'reference', relation: 'uses', when: 'load' },
] as const satisfies Provenance[];
