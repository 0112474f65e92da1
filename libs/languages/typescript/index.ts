// The compiler is large, so nothing here loads it until a TypeScript fixture needs it.
import { ParseCache, parseCacheFolder } from '../../files/index.js';
import type { Compiler, CompilerOptions, KnownLanguage, ToolValues } from '../../language/index.js';
import { whileComputing } from '../../process/index.js';
import { Aliases } from './aliases.js';
import { compilerVersion, readText } from './compiler.js';
import { DEFAULT_CONFIG } from './defaults.js';
import { COMPONENTS, EXTENSIONS, UNREAD } from './extensions.js';
import { PRESETS } from './presets.js';
import { PROVENANCES } from './provenances.js';
import { controlsFor } from './samples.js';
import { settings, type TypeScriptSettings, type TypeScriptSources } from './settings.js';

async function describeCompiler(sources: TypeScriptSources): Promise<string> {
  const others = sources.config.embeddedSources
    ? (await import('./components/compilers.js')).componentCompilers(sources)
    : [];
  return [
    `TypeScript ${compilerVersion()}`,
    ...others.map(({ framework, version }) => `${framework.packageName} ${version}`),
  ].join(', ');
}

function ownConfig({ config, listing }: TypeScriptSources): string | undefined {
  return [config.tsconfig, 'tsconfig.json', 'jsconfig.json'].find(
    (file) => file && listing.files.includes(file),
  );
}

/** A fixture with no config at its top gets one with the oracle's defaults. */
async function toolValues(
  sources: TypeScriptSources,
  names: ReadonlySet<string>,
): Promise<ToolValues> {
  const own = ownConfig(sources);
  const values = {
    tsconfig: [own ?? 'tsconfig.json'],
    packageRoots: ['.'],
    packageRootsJson: ['["."]'],
  };
  const files = (await import('./copies.js')).linkedConfigs(sources);
  if (!own && names.has('tsconfig')) files['tsconfig.json'] = JSON.stringify(DEFAULT_CONFIG);
  return { values, files };
}

function openCompiler(options: CompilerOptions): Compiler<TypeScriptSettings> {
  const cache = options.cache === false ? undefined : new ParseCache(parseCacheFolder());
  return {
    identify: describeCompiler,
    explain: async (sources) => ({
      version: await describeCompiler(sources),
      reason: 'it comes with this package',
    }),
    derive: (sources, kinds) =>
      whileComputing(async () =>
        (await import('./derive.js')).deriveFacts(
          sources,
          await describeCompiler(sources),
          kinds,
          cache,
        ),
      ),
    readText,
    outline: async (sources, file) => (await import('./outline.js')).outlineOf(sources, file),
    toolValues,
    close: () => cache?.close(),
  };
}

export const typescript: KnownLanguage<TypeScriptSettings> = {
  apiVersion: 1,
  name: 'typescript',
  settings,
  files: {
    extensions: EXTENSIONS,
    embedded: COMPONENTS,
    unread: UNREAD,
    manifests: ['.json'],
    folderModules: [...EXTENSIONS, '.d.ts', '.d.mts', '.d.cts'].map((ending) => `index${ending}`),
    skipped: { folders: ['node_modules'] },
  },
  hasReferences: true,
  naming: {
    languageIds: {
      '.tsx': 'typescriptreact',
      '.jsx': 'javascriptreact',
      ...Object.fromEntries(['.js', '.mjs', '.cjs'].map((ending) => [ending, 'javascript'])),
    },
    constructors: ['constructor'],
    callMethods: [],
    signature: /^(?:(?:abstract|async|class|function|new)\b|[(<]|[\w$]+\s*=>)/,
    stubs: ['.d.ts', '.d.mts', '.d.cts'],
  },
  provenances: PROVENANCES,
  tolerances: ['reexports', 'ancestors', 'stubs'],
  placeholders: ['tsconfig', 'packageRoots', 'packageRootsJson'],
  presets: PRESETS,
  codeFiles: [],
  inputs: async (sources) => (await import('./inputs.js')).configInputs(sources),
  open: openCompiler,
  shrinking: {
    controls: controlsFor,
    selfContained: async (sources) => (await import('./copies.js')).flattenConfigs(sources),
    fitConfig: (sources) => ({
      tsconfig:
        ownConfig(sources) === sources.config.tsconfig ? sources.config.tsconfig : undefined,
      aliases: new Aliases(sources).fitting(sources),
      assets: sources.config.assets,
    }),
  },
  startingSettings: { assets: true },
  sensedFiles: async (sources) => (await import('./inputs.js')).sensedFiles(sources),
  // Nx puts this one in the hash of every task.
  workspaceFiles: ['/tsconfig.base.json'],
};
