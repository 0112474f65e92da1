// The compiler is large, so nothing here loads it until a TypeScript fixture needs it.
import type { Compiler, Language } from '../runner/index.js';
import { compilerVersion } from './compiler.js';
import { EXTENSIONS } from './extensions.js';

const describeCompiler = (): string => `TypeScript ${compilerVersion()}`;

const compiler: Compiler = {
  identify: () => Promise.resolve(describeCompiler()),
  explain: () =>
    Promise.resolve({ version: describeCompiler(), reason: 'it comes with this package' }),
  derive: async (sources) => (await import('./derive.js')).deriveEdges(sources, describeCompiler()),
  close: () => Promise.resolve(),
};

export const typescript: Language = {
  name: 'typescript',
  extensions: EXTENSIONS,
  dataExtensions: ['.json'],
  inputs: async (sources) => (await import('./inputs.js')).configInputs(sources),
  open: () => compiler,
};
