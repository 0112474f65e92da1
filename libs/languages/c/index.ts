import { readBytes } from '../../files/index.js';
import { targetOf, toolchainInputs } from '../../language/bridge/index.js';
import type { KnownLanguage, KnownPreset } from '../../language/index.js';
import {
  C_FILES,
  COMMANDS_FILE,
  CPP_FILES,
  FRAGMENTS,
  HELPER_FOLDER,
  PLACES,
  PROVENANCES,
  STEERING,
} from './places.js';
import { settings, type CSettings } from './settings.js';
import { SHRINKING } from './shrinking.js';
import { includedOthers } from './visible.js';

const PRESETS: Readonly<Record<string, KnownPreset>> = {
  // With an index, an answer would depend on how far that has come.
  clangd: {
    command: [
      ...['clangd', '--compile-commands-dir={compileCommands}', '--background-index=false'],
      ...['--enable-config=false', '--clang-tidy=false', '--log=error'],
    ],
    version: ['clangd', '--version'],
    format: 'lsp',
    settle: 0,
    hiddenVariables: STEERING,
  },
};

function languageOf(name: 'c' | 'cpp', extensions: string[]): KnownLanguage<CSettings> {
  return {
    apiVersion: 1,
    name,
    settings,
    files: {
      extensions,
      unread: ['.m', '.mm', '.cu', '.cppm', '.ixx'],
      manifests: [COMMANDS_FILE, ...FRAGMENTS],
      skipped: { caches: ['CMakeFiles'] },
    },
    provenances: PROVENANCES,
    tolerances: [],
    placeholders: ['clang', 'includePaths', 'defines', 'target', 'compileCommands'],
    presets: PRESETS,
    codeFiles: [`${HELPER_FOLDER}/*`],
    inputs: (sources) => {
      const { choice, choiceFiles } = toolchainInputs(sources, PLACES);
      const paths = includedOthers(sources, extensions).map((one) => sources.listing.locate(one));
      return {
        choice: [choice, targetOf(sources.config)],
        choiceFiles,
        configs: new Map(paths.map((path) => [path, readBytes(path).toString('latin1')])),
      };
    },
    sensedFiles: (sources) => Promise.resolve(includedOthers(sources, extensions)),
    open: async () => new (await import('./compiler.js')).ClangCompiler(extensions, name === 'cpp'),
    shrinking: SHRINKING,
    workspaceFiles: Object.keys(PLACES.versionFiles),
    hasReferences: true,
    naming: { constructors: [], callMethods: [], stubs: [] },
  };
}

export const c = languageOf('c', Object.values(C_FILES).flat());

/** Its sources in C are read as C. */
export const cpp = languageOf(
  'cpp',
  [CPP_FILES, C_FILES].flatMap((one) => Object.values(one).flat()),
);
