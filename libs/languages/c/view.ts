// The file system that the compiler is shown: the fixture's listing and the system headers, at the
// same paths on every machine.
import { join } from 'node:path';
import { folderOf, groupBy } from '../../model/index.js';
import type { CSources } from './settings.js';
import type { System } from './system.js';

/** The helper knows it too. */
export const ROOT = '/fixture/';

const entry = (name: string, path: string, isFolder = false): object => ({
  type: isFolder ? 'directory-remap' : 'file',
  name,
  'external-contents': path,
});

/** The text of a file for `-ivfsoverlay`. */
export function overlayOf({ listing }: CSources, files: readonly string[], system: System): string {
  const own = [...groupBy(files, folderOf)].map(([folder, inside]) => ({
    type: 'directory',
    name: ROOT + folder,
    contents: inside.map((file) => entry(file.slice(folder.length), listing.locate(file))),
  }));
  const outside = system.folders.map(({ path, entries }, at) => {
    const name = `/system/${at}`;
    const contents = entries?.map((one) => entry(one.name, join(path, one.name), one.isFolder));
    return contents ? { type: 'directory', name, contents } : entry(name, path, true);
  });
  return JSON.stringify({
    version: 0,
    'case-sensitive': true,
    'use-external-names': false,
    fallthrough: false,
    roots: [...own, ...outside],
  });
}

export const systemArguments = ({ folders }: System, isCpp: boolean): string[] =>
  folders.flatMap((one, at) => (isCpp || !one.isCpp ? ['-isystem', `/system/${at}`] : []));
