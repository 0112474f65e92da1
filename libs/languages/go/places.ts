import type { ToolchainPlaces } from '../../language/bridge/index.js';

/** The helper's sources, from this package's folder. */
export const HELPER_FOLDER = 'libs/languages/go/helper';

/** Where users choose a Go: the files are those of goenv and asdf. */
export const PLACES: ToolchainPlaces = {
  setting: 'go',
  versionFiles: {
    '.go-version': /^\s*(\S+)/,
    '.tool-versions': /^\s*go(?:lang)?[ \t]+(\S+)/m,
  },
};
