import { readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { compareText, count, InputError, messageOf } from '../model/index.js';
import { displayPath, isFile } from './disk.js';

/** What is under a folder. Paths are relative, in NFC, with `/`, and sorted. */
export interface Listing {
  files: string[];
  /** Symbolic links, which are never followed. */
  links: string[];
  /** Installed environments, which are never entered. */
  environments: string[];
  /** Where a listed path is on the disk, which may spell it in another Unicode form. */
  locate(path: string): string;
}

/** The folders that a listing does not enter. */
export interface Skips {
  /** By their names. */
  folders: readonly string[];
  /** By the name of a file in them, which marks them as an installed environment. */
  markers: readonly string[];
  /** Folders that start with a dot are skipped too, unless this is set. */
  entersHidden?: boolean;
}

export const DEFAULT_MOST_FILES = 500_000;

export function isSkippedFolder({ folders, entersHidden }: Skips, name: string): boolean {
  return (!entersHidden && name.startsWith('.')) || folders.includes(name);
}

export function isEnvironment({ markers }: Skips, entries: readonly Dirent[]): boolean {
  return entries.some((entry) => markers.includes(entry.name) && !entry.isDirectory());
}

export function readFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (cause) {
    throw new InputError(`${displayPath(path)}: cannot be read (${messageOf(cause)}).`, { cause });
  }
}

export function listFolder(root: string, skips: Skips, mostFiles = Infinity): Listing {
  const files: string[] = [];
  const links: string[] = [];
  const environments: string[] = [];
  const spellings = new Map<string, string>();

  const record = (list: string[], written: string): void => {
    const path = written.normalize('NFC');
    if (path !== written) spellings.set(path, written);
    list.push(path);
    if (list.length > mostFiles) {
      throw new InputError(
        `${displayPath(root)}: there are more than ${count(mostFiles, 'file')}. Choose a smaller folder, or raise "limits": {"files": …} in oracle.config.json.`,
      );
    }
  };
  const visit = (folder: string): void => {
    const entries = readFolder(join(root, folder));
    if (folder && isEnvironment(skips, entries)) return record(environments, folder.slice(0, -1));
    for (const entry of entries) {
      const path = folder + entry.name;
      if (entry.isFile()) record(files, path);
      else if (entry.isSymbolicLink()) record(links, path);
      else if (entry.isDirectory() && !isSkippedFolder(skips, entry.name)) visit(`${path}/`);
    }
  };
  visit('');
  for (const list of [files, links, environments]) list.sort(compareText);

  const twin = files.find((file, index) => file === files[index + 1]);
  if (twin !== undefined) {
    throw new InputError(
      `${displayPath(join(root, twin))}: two files have this name, in different Unicode forms. Rename one.`,
    );
  }
  return { files, links, environments, locate: (path) => join(root, spellings.get(path) ?? path) };
}

/** Where a file is on the disk. Its name compares in NFC and with its case, on every system. */
export function findExactFile(root: string, path: string): string | undefined {
  let found = root;
  for (const part of path.split('/')) {
    let names: string[];
    try {
      names = readdirSync(found);
    } catch {
      return undefined;
    }
    const name = names.find((candidate) => candidate.normalize('NFC') === part);
    if (name === undefined) return undefined;
    found = join(found, name);
  }
  return isFile(found) ? found : undefined;
}
