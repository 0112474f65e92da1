// What an index says of its symbols, apart from their occurrences.
import { SymbolInformation_Kind as Kind, type Index } from '@c4312/scip/scip_pb.js';
import { closure, remember } from '../../model/index.js';

export const isGlobal = (symbol: string): boolean => !!symbol && !symbol.startsWith('local ');

export interface SymbolTable {
  /** The symbol, and all that define it through `is_definition`. */
  definersOf: (symbol: string) => string[];
  /** The documents that list a symbol as theirs. They count when no occurrence defines it. */
  listers: ReadonlyMap<string, readonly string[]>;
  /** The symbols that stand for a whole file. */
  modules: ReadonlySet<string>;
}

export function readSymbols({ documents, externalSymbols }: Index): SymbolTable {
  const external = new Set(externalSymbols.map(({ symbol }) => symbol));
  const listers = new Map<string, string[]>();
  const modules = new Set<string>();
  for (const { relativePath, symbols } of documents) {
    for (const { symbol, kind } of symbols) {
      if (!isGlobal(symbol) || external.has(symbol)) continue;
      remember(listers, symbol, () => []).push(relativePath);
      const isModule = kind === Kind.File || kind === Kind.Module;
      if (isModule || (kind === Kind.UnspecifiedKind && symbol.endsWith('/'))) modules.add(symbol);
    }
  }
  const definers = new Map<string, string[]>();
  const described = [...documents.flatMap(({ symbols }) => symbols), ...externalSymbols];
  for (const { symbol, relationships } of described)
    for (const other of relationships)
      if (other.isDefinition && isGlobal(symbol) && isGlobal(other.symbol))
        remember(definers, symbol, () => []).push(other.symbol);
  const definersOf = (symbol: string): string[] => [
    ...closure([symbol], (one) => definers.get(one) ?? []),
  ];
  return { definersOf, listers, modules };
}
