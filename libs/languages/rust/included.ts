// The files that `include_str!` and its kin name. Each must be hashed, so they are found by their text.
import { readBytes } from '../../files/index.js';
import { fitsSizeLimit } from '../../language/index.js';
import { folderAt, folderOf } from '../../model/index.js';
import type { RustSources } from './settings.js';

export const includedFile = (from: string, written: string): string | undefined =>
  folderAt(folderOf(from), written)?.slice(0, -1);

/** The sources that are not past the limit on size. */
export const rustFiles = (sources: RustSources): string[] =>
  sources.listing.files.filter((file) => file.endsWith('.rs') && fitsSizeLimit(sources, file));

/** Only their names count. It errs on the side of too many. */
export function dataFiles(sources: RustSources): string[] {
  const { listing } = sources;
  const named = new Set(
    rustFiles(sources).flatMap((file) => {
      const text = readBytes(listing.locate(file)).toString();
      const calls = text.matchAll(/include(?:_str|_bytes)?\s*!\s*[([{]\s*r?#*"([^"]+)"/g);
      return [...calls].map(([, written]) => includedFile(file, written!));
    }),
  );
  return listing.files.filter((file) => named.has(file) && !file.endsWith('.rs'));
}
