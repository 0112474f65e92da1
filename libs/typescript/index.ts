// The compiler is large, so nothing here loads it until a TypeScript fixture needs it.
import type { Compiler, Control, Language, Sources } from '../runner/index.js';
import { compilerVersion } from './compiler.js';
import { DEFAULT_CONFIG } from './defaults.js';
import { EXTENSIONS } from './extensions.js';

const describeCompiler = (): string => `TypeScript ${compilerVersion()}`;

function ownConfig({ config, listing }: Sources): string | undefined {
  return [config.tsconfig, 'tsconfig.json', 'jsconfig.json'].find(
    (file) => file && listing.files.includes(file),
  );
}

/** A fixture with no config at its top gets one with the oracle's defaults. */
function toolValues(
  sources: Sources,
  names: ReadonlySet<string>,
): Awaited<ReturnType<Compiler['toolValues']>> {
  const own = ownConfig(sources);
  const values = {
    tsconfig: [own ?? 'tsconfig.json'],
    packageRoots: ['.'],
    packageRootsJson: ['["."]'],
  };
  return own || !names.has('tsconfig')
    ? { values }
    : { values, files: { 'tsconfig.json': JSON.stringify(DEFAULT_CONFIG) } };
}

function controls({ listing }: Sources, folder: string): Control[] {
  const extensions = listing.files.some((file) => /\.[cm]?tsx?$/.test(file))
    ? ['ts', 'js']
    : ['js', 'ts'];
  return extensions.flatMap((extension) =>
    ['', '.js'].map((ending) => ({
      importer: {
        file: `${folder}control-user.${extension}`,
        text: `export { value } from './control-used${ending}';`,
      },
      imported: { file: `${folder}control-used.${extension}`, text: 'export const value = 1;' },
    })),
  );
}

const compiler: Compiler = {
  identify: () => Promise.resolve(describeCompiler()),
  explain: () =>
    Promise.resolve({ version: describeCompiler(), reason: 'it comes with this package' }),
  derive: async (sources) => (await import('./derive.js')).deriveEdges(sources, describeCompiler()),
  outline: async (_, file, bytes) => (await import('./outline.js')).outlineOf(file, bytes),
  toolValues: (sources, names) => Promise.resolve(toolValues(sources, names)),
  close: () => Promise.resolve(),
};

export const typescript: Language = {
  name: 'typescript',
  extensions: EXTENSIONS,
  dataExtensions: ['.json'],
  inputs: async (sources) => (await import('./inputs.js')).configInputs(sources),
  open: () => compiler,
  emptyBlock: '',
  commentPrefix: '//',
  controls,
  fitConfig: (sources) =>
    ownConfig(sources) === sources.config.tsconfig ? { tsconfig: sources.config.tsconfig } : {},
};
