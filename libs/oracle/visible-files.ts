import { CONFIG_FILE } from '../language/index.js';
import { isAnswerFile } from '../language/registry/index.js';
import { folderOf, foldersOutward } from '../model/index.js';
import type { Content } from '../process/index.js';
import type { Subject } from './subject.js';

/** The files that a program may see: all that are listed but the answers, also of inner fixtures. */
export function visibleFiles({ wholeListing: listing }: Subject): Map<string, Content> {
  const isConfig = (file: string): boolean => file === folderOf(file) + CONFIG_FILE;
  const fixtures = new Set(['', ...listing.files.filter(isConfig).map(folderOf)]);
  const isAnswer = (file: string): boolean =>
    !isConfig(file) &&
    foldersOutward(file).some(
      (folder) => fixtures.has(folder) && isAnswerFile(file.slice(folder.length)),
    );
  return new Map(
    listing.files.filter((file) => !isAnswer(file)).map((file) => [file, listing.locate(file)]),
  );
}
