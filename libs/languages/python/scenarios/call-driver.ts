import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PACKAGE_ROOT } from '../../../files/index.js';

/** It is on the traced program's search path, where `replay` could be one of the fixture's own. */
const PACKAGE = 'fixture_oracle_replay';

export function placeCallDriver(folder: string): string[] {
  cpSync(join(PACKAGE_ROOT, 'python-helpers/replay'), join(folder, PACKAGE), {
    recursive: true,
    filter: (path) => basename(path) !== '__pycache__',
  });
  return ['-B', '-m', `${PACKAGE}.calls`];
}
