import { PROVENANCES, toolchainInputs } from '../../language/bridge/index.js';
import type { KnownLanguage } from '../../language/index.js';
import { HELPER_FOLDER, PLACES } from './places.js';
import { PRESETS } from './presets.js';
import { settings, type JavaSettings } from './settings.js';
import { SHRINKING } from './shrinking.js';

export const java: KnownLanguage<JavaSettings> = {
  apiVersion: 1,
  name: 'java',
  settings,
  files: {
    extensions: ['.java'],
    unread: ['.kt', '.groovy', '.scala'],
    manifests: ['pom.xml', '.gradle', '.gradle.kts', '.jar'],
  },
  provenances: PROVENANCES,
  tolerances: ['signatures'],
  placeholders: ['java', 'javac', 'jdeps', 'javaHome', 'javaHelper', 'sourceRoots', 'classPath'],
  presets: PRESETS,
  codeFiles: [`${HELPER_FOLDER}/*.java`],
  inputs: (sources) => toolchainInputs(sources, PLACES),
  open: async () => new (await import('./compiler.js')).JavaCompiler(),
  shrinking: SHRINKING,
  workspaceFiles: Object.keys(PLACES.versionFiles),
  hasReferences: true,
  naming: { constructors: [], callMethods: [], stubs: [] },
};
