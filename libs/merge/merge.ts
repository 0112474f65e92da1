import {
  decodeText,
  isFile,
  readBytes,
  refuseConflictMarkers,
  writeSafely,
} from '../files/index.js';
import { compileGlobs, InputError, normalizePath } from '../model/index.js';
import { mapSides, resizeMarkers, winnerOf, type Merged, type Sides } from './rows.js';
import { MERGE_KINDS } from './table.js';

export interface MergeOptions {
  /** The length of a conflict marker, which git takes from `conflict-marker-size`. Default: 7. */
  markerSize?: number;
}

/** Merges three versions of an oracle file by row. `path` says which kind of file it is. */
export async function mergeOracleTexts(
  path: string,
  sides: Sides<string>,
  { markerSize = 7 }: MergeOptions = {},
): Promise<Merged> {
  if (!Number.isInteger(markerSize) || markerSize < 1)
    throw new InputError('The size of a conflict marker must be a whole number above 0.');
  const file = normalizePath(path).split('/').slice(-2).join('/');
  const kind = MERGE_KINDS.find(({ pattern }) => compileGlobs([`**/${pattern}`])(file));
  if (!kind)
    throw new InputError(
      `${path} is none of the files that this driver merges: ${MERGE_KINDS.map(({ pattern }) => pattern).join(', ')}.`,
    );
  const texts = mapSides(sides, (text, side) => {
    const label = `${path} (${side})`;
    refuseConflictMarkers(text, label);
    return { text: text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), label };
  });
  const { text: merged, conflicts } = await kind.merge(texts);
  const text = resizeMarkers(merged, markerSize);
  const hasCrlf = mapSides(sides, (one) => one.includes('\r\n'));
  return {
    text: kind.isWritten && hasCrlf[winnerOf(hasCrlf)!] ? text.replaceAll('\n', '\r\n') : text,
    conflicts,
  };
}

/** As git calls a driver: the result replaces `ours`, which an error leaves as it was. */
export async function mergeOracleFiles(
  files: Sides<string> & MergeOptions & { path: string },
): Promise<{ conflicts: number }> {
  const sides = mapSides<string, string>(files, (file, side) => {
    if (isFile(file)) return decodeText(readBytes(file), `${files.path} (${side})`);
    if (side === 'base') return '';
    throw new InputError(
      `${file}: no such file. It should be ${side === 'ours' ? 'our' : 'their'} version of ${files.path}.`,
    );
  });
  const { text, conflicts } = await mergeOracleTexts(files.path, sides, files);
  writeSafely(files.ours, text);
  return { conflicts };
}
