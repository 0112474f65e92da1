import {
  compareRecords,
  isWholeFile,
  sortDiagnostics,
  toDiagnostic,
  type Graph,
} from '../model/index.js';
import type { Derivation } from './compiler.js';
import type { Language } from './language.js';

/** A derivation in the one order that is stored. */
export function toGraph(
  { name: language }: Pick<Language, 'name'>,
  { files, edges, diagnostics, blindSpots }: Omit<Derivation, 'warnings' | 'insight'>,
): Graph {
  const atLines = blindSpots.filter((spot) => !isWholeFile(spot)).map(toDiagnostic);
  return {
    version: 1,
    language,
    files,
    edges: edges.toSorted(compareRecords),
    diagnostics: sortDiagnostics([...diagnostics, ...atLines]),
    ...(blindSpots.length > 0 && { blindSpots: sortDiagnostics(blindSpots) }),
  };
}
