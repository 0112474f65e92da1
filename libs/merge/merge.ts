import {
  decodeText,
  isFile,
  readBytes,
  refuseConflictMarkers,
  writeSafely,
} from '../files/index.js';
import { compileGlobs, InputError, normalizePath } from '../model/index.js';
import { mapSides, winnerOf, type Merged, type Sides } from './rows.js';
import { MERGE_KINDS } from './table.js';

/** Merges three versions of an oracle file by row. `path` says which kind of file it is. */
export async function mergeOracleTexts(path: string, sides: Sides<string>): Promise<Merged> {
  const file = normalizePath(path).split('/').slice(-2).join('/');
  const kind = MERGE_KINDS.find(({ pattern }) => compileGlobs([`**/${pattern}`])(file));
  if (!kind)
    throw new InputError(
      `${path} is none of the files that this driver merges: ${MERGE_KINDS.map(({ pattern }) => pattern).join(', ')}.`,
    );
  const texts = mapSides(sides, (text, side) => {
    const label = `${path} (${side})`;
    refuseConflictMarkers(text, label);
    return { text: text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'), label };
  });
  const { text, conflicts } = await kind.merge(texts);
  const hasCrlf = mapSides(sides, (one) => one.includes('\r\n'));
  return {
    text: kind.isWritten && hasCrlf[winnerOf(hasCrlf)!] ? text.replaceAll('\n', '\r\n') : text,
    conflicts,
  };
}

/** As git calls a driver: the result replaces `ours`, which an error leaves as it was. */
export async function mergeOracleFiles(
  files: Sides<string> & { path: string },
): Promise<{ conflicts: number }> {
  const sides = mapSides<string, string>(files, (file, side) => {
    if (isFile(file)) return decodeText(readBytes(file), `${files.path} (${side})`);
    if (side === 'base') return '';
    throw new InputError(
      `${file}: no such file. It should be ${side === 'ours' ? 'our' : 'their'} version of ${files.path}.`,
    );
  });
  const { text, conflicts } = await mergeOracleTexts(files.path, sides);
  writeSafely(files.ours, text);
  return { conflicts };
}
