import { PROVENANCES, targetOf, toolchainInputs } from '../../language/bridge/index.js';
import { ownSettings, type Control, type KnownLanguage } from '../../language/index.js';
import { folderOf, foldersOutward } from '../../model/index.js';
import { dataFiles } from './included.js';
import { MANIFEST, PLACES } from './places.js';
import { settings, type RustSettings, type RustSources } from './settings.js';

/** An example is a crate of its own, in a package or in none. */
function controlsFor({ listing }: RustSources, folder: string, mark: string): Control[] {
  const packages = listing.files.filter((file) => file.endsWith(MANIFEST)).map(folderOf);
  const places = foldersOutward(`${folder}file`).filter((one) => packages.includes(one));
  return [...new Set([...places, ...packages, ''])].map((place) => ({
    importer: {
      file: `${place}examples/control${mark}/main.rs`,
      text: 'mod used;\n\nfn main() {\n    used::run();\n}',
    },
    imported: { file: `${place}examples/control${mark}/used.rs`, text: 'pub fn run() {}' },
  }));
}

function fitConfig({ config, listing }: RustSources): Partial<RustSettings> {
  const crateRoots = config.crateRoots?.filter((root) => listing.files.includes(root));
  return {
    ...ownSettings({ settings }, config),
    crateRoots: crateRoots?.length ? crateRoots : undefined,
  };
}

export const rust: KnownLanguage<RustSettings> = {
  apiVersion: 1,
  name: 'rust',
  settings,
  files: {
    extensions: ['.rs'],
    manifests: [MANIFEST],
    folderModules: ['mod.rs', 'lib.rs', 'main.rs'],
    // Cargo puts it in the folder that it builds in.
    skipped: { markers: ['CACHEDIR.TAG'] },
  },
  provenances: PROVENANCES,
  tolerances: [],
  placeholders: ['rustc', 'target', 'features'],
  presets: {
    'rust-analyzer': {
      command: ['rust-analyzer'],
      version: ['rust-analyzer', '--version'],
      format: 'lsp',
    },
  },
  codeFiles: [],
  inputs: (sources) => {
    const { choice, choiceFiles } = toolchainInputs(sources, PLACES);
    return { choice: [choice, targetOf(sources.config)], choiceFiles };
  },
  open: async () => new (await import('./compiler.js')).RustCompiler(),
  shrinking: { controls: controlsFor, fitConfig, toolchainSettings: [PLACES.setting] },
  workspaceFiles: Object.keys(PLACES.versionFiles),
  hasReferences: true,
  naming: { constructors: [], callMethods: [], stubs: [] },
  truthProgram: 'rust-analyzer',
  sensedFiles: (sources) => Promise.resolve(dataFiles(sources)),
};
