// The contract as a language package sees it: what has a fair default may be left out.
import type { FactName } from '../model/index.js';
import type { Compiler, CompilerOptions, Derivation } from './compiler.js';
import type { Language } from './language.js';
import type { Sources } from './sources.js';

type Optional<Whole, Keys extends keyof Whole> = Omit<Whole, Keys> & Partial<Pick<Whole, Keys>>;

export type DerivationDefinition = Optional<
  Omit<Derivation, 'references'>,
  'blindSpots' | 'diagnostics' | 'warnings' | 'insight'
>;

export interface CompilerDefinition<Settings = object> extends Optional<
  Omit<Compiler<Settings>, 'derive' | 'census'>,
  'explain' | 'readText' | 'outline' | 'toolValues' | 'close'
> {
  derive(
    sources: Sources<Settings>,
    kinds: readonly FactName[],
  ): Promise<DerivationDefinition> | DerivationDefinition;
}

export interface LanguageDefinition<Settings = object> extends Optional<
  Omit<Language<Settings>, 'open'>,
  'settings' | 'tolerances' | 'placeholders' | 'presets' | 'codeFiles' | 'inputs'
> {
  open(
    options: CompilerOptions,
  ): CompilerDefinition<Settings> | Promise<CompilerDefinition<Settings>>;
}

/** Gives a language its types. It is checked when it is loaded, or by the conformance kit. */
export function defineLanguage<Settings = object>(
  definition: LanguageDefinition<Settings>,
): LanguageDefinition<Settings> {
  return definition;
}
