// The compiler is large, so nothing here loads it until a TypeScript fixture needs it.
import type { Compiler, Language, Sources } from '../runner/index.js';
import { compilerVersion } from './compiler.js';
import { DEFAULT_CONFIG } from './defaults.js';
import { EXTENSIONS } from './extensions.js';
import { controlsFor } from './samples.js';

const describeCompiler = (): string => `TypeScript ${compilerVersion()}`;

function ownConfig({ config, listing }: Sources): string | undefined {
  return [config.tsconfig, 'tsconfig.json', 'jsconfig.json'].find(
    (file) => file && listing.files.includes(file),
  );
}

/** A fixture with no config at its top gets one with the oracle's defaults. */
async function toolValues(
  sources: Sources,
  names: ReadonlySet<string>,
): ReturnType<Compiler['toolValues']> {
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

const compiler: Compiler = {
  identify: () => Promise.resolve(describeCompiler()),
  explain: () =>
    Promise.resolve({ version: describeCompiler(), reason: 'it comes with this package' }),
  derive: async (sources) => (await import('./derive.js')).deriveEdges(sources, describeCompiler()),
  outline: async (_, file, bytes) => (await import('./outline.js')).outlineOf(file, bytes),
  toolValues,
  close: () => Promise.resolve(),
};

export const typescript: Language = {
  name: 'typescript',
  extensions: EXTENSIONS,
  dataExtensions: ['.json'],
  inputs: async (sources) => (await import('./inputs.js')).configInputs(sources),
  open: () => compiler,
  emptyBlock: '',
  selfContained: async (sources) => (await import('./copies.js')).flattenConfigs(sources),
  controls: controlsFor,
  fitConfig: (sources) =>
    ownConfig(sources) === sources.config.tsconfig ? { tsconfig: sources.config.tsconfig } : {},
};
