import type { KnownLanguage } from '../../language/index.js';
import { STATE_KINDS } from './census/advice.js';
import { EXTENSIONS, fitConfig, NOTEBOOKS, UNREAD } from './edges/layout.js';
import { configuredVariables, readHints, VERSION_FILE, versionFiles } from './interpreter/hints.js';
import { PRESET_FOLDER, PRESETS } from './presets/table.js';
import { PROVENANCES } from './provenances.js';
import { runtime } from './runtime.js';
import { controlsFor } from './samples.js';
import { scenarios } from './scenarios/scenarios.js';
import { settings, type PythonSettings } from './settings.js';
import { isUnchecked } from './unchecked.js';

export const python: KnownLanguage<PythonSettings> = {
  apiVersion: 1,
  name: 'python',
  settings,
  files: {
    extensions: EXTENSIONS,
    embedded: NOTEBOOKS,
    unread: UNREAD,
    folderModules: EXTENSIONS.map((extension) => `__init__${extension}`),
    skipped: { caches: ['__pycache__'], markers: ['pyvenv.cfg'] },
  },
  provenances: PROVENANCES,
  tolerances: ['reexports', 'ancestors', 'stubs'],
  placeholders: ['packageRoots', 'packageRootsJson', 'python', 'presets'],
  presets: PRESETS,
  codeFiles: ['python-helpers/**/*.py', `${PRESET_FOLDER}/*.py`],
  inputs: (sources) => ({
    choice: { ...readHints(sources), env: configuredVariables(sources) },
    choiceFiles: sources.config.interpreter === undefined ? versionFiles(sources) : [],
    // A script with no extension is not a source, but it can put its folder on the search path.
    namedFiles: sources.config.entryPoints?.filter((glob) => !/[*?!{]|\.pyi?$/.test(glob)),
  }),
  open: async (options) => new (await import('./compiler.js')).PythonCompiler(options),
  shrinking: {
    emptyBlock: 'pass',
    controls: controlsFor,
    fitConfig,
    toolchainSettings: ['interpreter'],
  },
  workspaceFiles: [VERSION_FILE],
  hasReferences: true,
  naming: {
    constructors: ['__init__', '__new__'],
    callMethods: ['__call__'],
    stubs: ['.pyi'],
    isUnchecked,
  },
  stateKinds: STATE_KINDS,
  runtime,
  scenarios,
};
