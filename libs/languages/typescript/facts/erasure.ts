// Whether an import still loads its module after the emit, where syntax leaves no doubt.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import type { Binding, Naming } from './facts.js';
import type { Meaning, Meanings } from './meanings.js';

const { SymbolFlags } = loadCompiler();

function isNeeded(
  { use }: Binding,
  meaning: Meaning,
  { constants }: Meanings,
  { isolatedModules, preserveConstEnums }: ts.CompilerOptions,
): boolean | undefined {
  if (meaning === null || use.as === 'more') return undefined;
  if (!(meaning & SymbolFlags.Value)) return false;
  const isInlined = meaning & SymbolFlags.ConstEnum && !isolatedModules;
  switch (use.as) {
    case 'nothing':
      return true;
    case 'type':
      return meaning & use.meanings ? false : undefined;
    case 'metadata':
      return meaning & SymbolFlags.ConstEnum ? undefined : true;
    case 're-export':
      return !isInlined || Boolean(preserveConstEnums);
    case 'value':
      if (isInlined) return undefined;
      return use.member !== undefined && !isolatedModules && constants.has(use.member)
        ? undefined
        : true;
    case 'unsure':
      return undefined;
  }
}

/** It gives `undefined` where the checker must be asked. */
export function stillLoads(
  naming: Naming,
  file: string,
  meanings: Meanings,
  options: ts.CompilerOptions,
): boolean | undefined {
  let isSure = true;
  for (const binding of naming.erasable!.bindings) {
    const verdict = isNeeded(binding, meanings.of(naming, binding.takes, file), meanings, options);
    if (verdict) return true;
    if (verdict === undefined) isSure = false;
  }
  return isSure ? false : undefined;
}
