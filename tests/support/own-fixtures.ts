import { join } from 'node:path';
import { REPOSITORY, snapshot, type Files } from './folders.js';

/** The files of one of this repository's fixtures, without its expected answers. */
export const fixture = (name: string): Files =>
  Object.fromEntries(
    Object.entries(snapshot(join(REPOSITORY, 'fixtures', name))).filter(
      ([file]) => !file.startsWith('expected'),
    ),
  );
