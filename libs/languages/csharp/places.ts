import type { ToolchainPlaces } from '../../language/bridge/index.js';

/** The helper's sources, from this package's folder. */
export const HELPER_FOLDER = 'libs/languages/csharp/helper';

/**
 * Where users choose an SDK. Of a global.json only the release counts, such as 8.0, and nothing if
 * it lets any later one stand in.
 */
export const PLACES: ToolchainPlaces = {
  setting: 'dotnet',
  versionFiles: {
    'global.json':
      /^(?![^]*"rollForward"\s*:\s*"(?:latest)?major")[^]*"sdk"[^}]*"version"\s*:\s*"(\d+\.\d+)/i,
    '.tool-versions': /^\s*dotnet(?:-core)?[ \t]+(\S+)/m,
  },
};

/** The files of MSBuild that are read. */
export const MANIFESTS = ['.csproj', '.props', '.targets', '.projitems'];
