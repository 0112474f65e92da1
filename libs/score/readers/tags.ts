// A tags file, as ctags writes it with line numbers. It holds definitions, and no uses.
import { decodeLeniently } from '../../files/index.js';
import { groupBy, InputError } from '../../model/index.js';
import type { Answers, Asking } from '../references/answers.js';
import { OUTPUT } from './json.js';
import type { FixturePaths } from './paths.js';

/** A name gets the tag that an editor jumps to: the first in its own file, or else the first. */
export function readTags(
  bytes: Buffer,
  { toFile }: FixturePaths,
  { questions, names }: Asking,
): Answers {
  const tags = decodeLeniently(bytes)
    .split(/\r?\n/)
    .filter((text) => text && !text.startsWith('!_'))
    .map((text) => {
      const [, name, file, line] = /^([^\t]+)\t([^\t]+)\t([1-9]\d*)/.exec(text) ?? [];
      if (name) return { name, place: { file: toFile(file!), line: Number(line) } };
      throw new InputError(`${OUTPUT} has a tag with no line number. Pass --excmd=number.`);
    })
    .filter(({ place }) => names.has(place.file))
    .sort((left, right) => left.place.line - right.place.line);
  const byName = groupBy(tags, ({ name }) => name);
  return new Map(
    [...questions].map(([file, own]) => [
      file,
      own.map(({ line, column, name }) => {
        const all = byName.get(name) ?? [];
        const found = all.find(({ place }) => place.file === file) ?? all[0];
        return { line, column, places: found ? [found.place] : [] };
      }),
    ]),
  );
}
