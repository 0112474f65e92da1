import { PROVENANCES, toolchainInputs } from '../../language/bridge/index.js';
import type { KnownLanguage } from '../../language/index.js';
import { HELPER_FOLDER, MANIFESTS, PLACES } from './places.js';
import { settings, type CSharpSettings } from './settings.js';
import { SHRINKING } from './shrinking.js';

export const csharp: KnownLanguage<CSharpSettings> = {
  apiVersion: 1,
  name: 'csharp',
  settings,
  files: {
    extensions: ['.cs'],
    unread: ['.razor', '.cshtml', '.xaml', '.fs', '.vb'],
    manifests: [...MANIFESTS, '.dll'],
    skipped: { folders: ['bin', 'obj'] },
  },
  provenances: PROVENANCES,
  tolerances: [],
  placeholders: ['dotnet'],
  presets: {},
  codeFiles: [`${HELPER_FOLDER}/*.cs`],
  inputs: (sources) => toolchainInputs(sources, PLACES),
  open: async () => new (await import('./compiler.js')).CSharpCompiler(),
  shrinking: SHRINKING,
  workspaceFiles: Object.keys(PLACES.versionFiles),
  hasReferences: true,
  naming: { constructors: [], callMethods: [], stubs: [] },
};
