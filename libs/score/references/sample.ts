import { digestBytes } from '../../files/index.js';
import type { FileNames, Use } from '../../model/index.js';

/** What a sample and a baseline know a name by. It has no line in it. */
export const nameKey = (file: string, container: string | null | undefined, name: string): string =>
  `${file}\0${container ?? ''}\0${name}`;

/**
 * The names with the lowest hashes, of those that can be judged. An edit changes the sample only by
 * the names that it adds or removes.
 */
export function chooseSample(files: readonly FileNames[], size: number, always?: Use): Set<Use> {
  const ranked = files.flatMap(({ file, uses }) => {
    const seen = new Map<string, number>();
    return uses
      .filter(({ answer }) => !('reason' in answer))
      .map((use) => {
        const key = nameKey(file, use.container, use.name);
        seen.set(key, (seen.get(key) ?? 0) + 1);
        const hash = digestBytes(`${key}\0${seen.get(key)}`);
        return { use, rank: use === always ? -1 : parseInt(hash.slice(0, 12), 16) };
      });
  });
  ranked.sort((left, right) => left.rank - right.rank);
  return new Set(ranked.slice(0, size).map(({ use }) => use));
}
