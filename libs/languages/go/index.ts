import { PROVENANCES, toolchainInputs } from '../../language/bridge/index.js';
import type { KnownLanguage } from '../../language/index.js';
import { embeddableFiles } from './layout.js';
import { HELPER_FOLDER, PLACES } from './places.js';
import { PRESETS } from './presets.js';
import { controlsFor } from './samples.js';
import { settings, type GoSettings } from './settings.js';

export const go: KnownLanguage<GoSettings> = {
  apiVersion: 1,
  name: 'go',
  settings,
  files: { extensions: ['.go'], manifests: ['go.mod', 'go.work'] },
  provenances: PROVENANCES,
  tolerances: ['packages'],
  placeholders: ['go', 'goSearchPath', 'goos', 'goarch', 'goFlags', 'cgo', 'goHelper'],
  presets: PRESETS,
  codeFiles: [`${HELPER_FOLDER}/*.go`, `${HELPER_FOLDER}/go.mod`],
  inputs: (sources) => toolchainInputs(sources, PLACES),
  open: async () => new (await import('./compiler.js')).GoCompiler(),
  shrinking: { controls: controlsFor, toolchainSettings: [PLACES.setting] },
  workspaceFiles: Object.keys(PLACES.versionFiles),
  hasReferences: true,
  naming: { constructors: [], callMethods: [], stubs: [] },
  sensedFiles: (sources) => Promise.resolve(embeddableFiles(sources)),
};
