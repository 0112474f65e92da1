import { toolchainInputs } from '../../language/bridge/index.js';
import { ownSettings, type Control, type KnownLanguage } from '../../language/index.js';
import { EXTENSIONS, HELPER_FOLDER, PLACES, PROVENANCES } from './places.js';
import { hasRubyFile, settings, type RubySettings, type RubySources } from './settings.js';

function controlsFor(_: RubySources, folder: string, mark: string): Control[] {
  const used = `control_used${mark}`;
  const user = `require_relative '${used}'\n\nControlUsed${mark}.new`;
  return [
    {
      importer: { file: `${folder}control_user${mark}.rb`, text: user },
      imported: { file: `${folder}${used}.rb`, text: `class ControlUsed${mark}\nend` },
    },
  ];
}

function fitConfig(sources: RubySources): Partial<RubySettings> {
  const { config } = sources;
  const loadPaths = config.loadPaths?.filter((path) => hasRubyFile(sources, path));
  return { ...ownSettings({ settings }, config), loadPaths };
}

export const ruby: KnownLanguage<RubySettings> = {
  apiVersion: 1,
  name: 'ruby',
  settings,
  files: {
    extensions: EXTENSIONS,
    unread: ['.erb', '.haml', '.slim', '.jbuilder'],
    manifests: ['.gemspec', 'Gemfile'],
  },
  provenances: PROVENANCES,
  tolerances: [],
  placeholders: ['ruby'],
  presets: {},
  codeFiles: [`${HELPER_FOLDER}/*.rb`],
  inputs: (sources) => toolchainInputs(sources, PLACES),
  open: async () => new (await import('./compiler.js')).RubyCompiler(),
  shrinking: { controls: controlsFor, fitConfig, toolchainSettings: [PLACES.setting] },
  workspaceFiles: Object.keys(PLACES.versionFiles),
  hasReferences: true,
  naming: { constructors: ['initialize'], callMethods: [], stubs: [] },
};
