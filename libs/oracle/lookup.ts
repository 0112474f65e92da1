import { resolve } from 'node:path';
import { relativePath } from '../files/index.js';
import { didYouMean, InputError, normalizePath, type Graph } from '../model/index.js';
import type { Generation, Oracle, Wanted } from './oracle.js';
import type { Subject } from './subject.js';

export interface Lookup extends Generation {
  /** The file that a user means by a path or a module's name. */
  fileNamed: (name: string) => string;
}

export async function openLookup(
  oracle: Oracle,
  subject: Subject,
  wanted?: Wanted,
): Promise<Lookup> {
  const derivation = await oracle.derive(subject, wanted);
  const generation = await oracle.merge(subject, derivation);
  const filesOf = ({ files, edges }: Graph): Set<string> =>
    new Set([...files, ...edges.flatMap(({ source, target }) => [source, target])]);
  const fileNamed = (name: string): string => {
    const files = filesOf(generation.graph);
    const insight = derivation.insight();
    const meanings = [
      normalizePath(name),
      relativePath(subject.sourceRoot, resolve(name)),
      insight.moduleFile?.(name, ''),
    ];
    const found = meanings.find((file) => file !== undefined && files.has(file));
    if (found) return found;
    const moduleNames = [...files].flatMap((file) =>
      (insight.moduleNames?.(file) ?? []).filter((one) => insight.moduleFile?.(one, '') === file),
    );
    throw new InputError(
      `The graph has no file or module "${name}".${didYouMean(name, [...files, ...moduleNames])}`,
    );
  };
  return { ...generation, fileNamed };
}
