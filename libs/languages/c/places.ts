import type { ToolchainPlaces } from '../../language/bridge/index.js';
import type { Provenance } from '../../model/index.js';

/** The helper's sources, from this package's folder. */
export const HELPER_FOLDER = 'libs/languages/c/helper';

/** Where users choose a Clang: the file is that of asdf and mise. */
export const PLACES: ToolchainPlaces = {
  setting: 'clang',
  versionFiles: { '.tool-versions': /^\s*(?:clang|llvm)[ \t]+(\S+)/m },
};

/** The variables that give Clang more options or headers. */
export const STEERING =
  /^(CPATH|\w+_INCLUDE_PATH|CCC_\w+|CLANGD?_\w+|LIBCLANG_\w+|\w+_DEPLOYMENT_TARGET|_?CL_?)$/i;

export const C_FILES = { units: ['.c'], headers: ['.h'] };
export const CPP_FILES = { units: ['.cpp', '.cc', '.cxx'], headers: ['.hpp', '.hh', '.hxx'] };

/** Files that are made to be included. One is a node only if it is. */
export const FRAGMENTS = ['.inc', '.def', '.inl', '.ipp', '.tpp', '.tcc'];

export const COMMANDS_FILE = 'compile_commands.json';

export const PROVENANCES = [
  { name: 'module-import', relation: 'includes', when: 'load' },
  { name: 'call', relation: 'calls', when: 'later' },
  { name: 'reference', relation: 'uses', when: 'later' },
] as const satisfies Provenance[];
