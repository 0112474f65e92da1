import type { Language } from '../runner/index.js';
import { PythonCompiler } from './compiler.js';
import { EXTENSIONS, fitConfig } from './edges/layout.js';
import { configuredVariables } from './interpreter/choose.js';
import { readHints, versionFiles } from './interpreter/hints.js';
import { controlsFor } from './samples.js';

export { parseCacheFolder } from './parse-cache.js';

export const python: Language = {
  name: 'python',
  extensions: EXTENSIONS,
  inputs: (sources) => ({
    choice: { ...readHints(sources), env: configuredVariables(sources) },
    choiceFiles: sources.config.interpreter === undefined ? versionFiles(sources) : [],
    // A script with no extension is not a source, but it can put its folder on the search path.
    namedFiles: sources.config.entryPoints?.filter((glob) => !/[*?!{]|\.pyi?$/.test(glob)) ?? [],
  }),
  open: (options) => new PythonCompiler(options),
  emptyBlock: 'pass',
  controls: controlsFor,
  fitConfig,
};
