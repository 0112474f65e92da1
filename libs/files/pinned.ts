import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import {
  AbsentError,
  closedObject,
  didYouMean,
  InputError,
  pathField,
  pathWord,
} from '../model/index.js';
import {
  digestBytes,
  digestValue,
  displayPath,
  isFolder,
  readBytes,
  relativePath,
} from './disk.js';
import { isEnvironment, isSkippedFolder, listFolder, readFolder, type Skips } from './listing.js';
import { OUTPUT_FOLDER } from './outputs.js';
import { readTextFile } from './text-file.js';
import type { FixtureLocation } from './workspace.js';

export const pinSchema = closedObject({
  git: z
    .string()
    .regex(/^[^-\p{Cc}][^\p{Cc}]*$/u, 'must be a URL or a path, and not start with "-".')
    .describe('The URL of the repository, or its path from the fixture.'),
  commit: z
    .string()
    .regex(
      /^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})$/,
      "must be a commit's full id, since a branch or a tag can move. To get it, run: git ls-remote <url> <name>",
    )
    .toLowerCase()
    .describe('The full id of the commit, or of an annotated tag.'),
  root: pathField
    .optional()
    .describe('The folder of the repository that stands for the fixture. Default: its top.'),
});

export interface Pin {
  git: string;
  commit: string;
  root?: string;
}

export interface Store {
  /** The files of the commit, with no `.git`. */
  checkout: string;
  /** A file with the digest that the checkout had when git made it. */
  seal: string;
}

export function storeOf({ workspaceRoot }: FixtureLocation, { commit }: Pin): Store {
  const checkout = join(workspaceRoot, OUTPUT_FOLDER, '.sources', commit);
  return { checkout, seal: `${checkout}.digest` };
}

/** Reads every file, since a size and a time can stay the same through an edit. */
export function digestCheckout(folder: string, unsealed: Skips): string {
  const listing = listFolder(folder, unsealed);
  return digestValue([
    listing.files.map((file) => [file, digestBytes(readBytes(listing.locate(file)))]),
    listing.links.map((link) => [link, readlinkSync(listing.locate(link))]),
  ]);
}

/** Whether a checkout differs from what git made, outside the `unsealed` folders. */
export function isEdited({ checkout, seal }: Store, unsealed: Skips): boolean {
  return readTextFile(seal) !== digestCheckout(checkout, unsealed);
}

const fetchCommand = ({ root }: FixtureLocation, cwd: string): string =>
  `fixture-oracle fetch ${pathWord(relativePath(cwd, root) || '.')}`;

export function editedError(
  location: FixtureLocation,
  { checkout }: Store,
  cwd: string,
): InputError {
  return new InputError(
    `${displayPath(checkout)}: the pinned source was edited after it was fetched. To discard the edits, run: ${fetchCommand(location, cwd)} --force`,
  );
}

/** The store of a source that has been fetched. It never reaches the network. */
export function openStore(location: FixtureLocation, pin: Pin, cwd: string): Store {
  const store = storeOf(location, pin);
  if (isFolder(store.checkout)) return store;
  const summary = `its pinned source is not fetched; run: ${fetchCommand(location, cwd)}`;
  throw new AbsentError(summary, undefined, false);
}

/** Where a fetched source's `root` is. Its name compares in NFC and with its case, on every system. */
export function findSourceRoot({ checkout }: Store, { root = '.' }: Pin, unsealed: Skips): string {
  const refusal = (problem: string): InputError =>
    new InputError(`oracle.config.json: source.root is "${root}", but ${problem}`);
  let folder = checkout;
  for (const part of root === '.' ? [] : root.split('/')) {
    const entries = readFolder(folder);
    const entry = entries.find(({ name }) => name.normalize('NFC') === part);
    if (entry?.isSymbolicLink())
      throw refusal(`"${part}" is a link. Name the folder that it leads to.`);
    if (!entry?.isDirectory()) {
      const names = entries.filter((one) => one.isDirectory()).map(({ name }) => name);
      throw refusal(`the commit has no such folder.${didYouMean(part, names)}`);
    }
    folder = join(folder, entry.name);
    if (isSkippedFolder(unsealed, part) || isEnvironment(unsealed, readFolder(folder)))
      throw refusal(`"${part}" is a cache or an installed environment, where no edit is noticed.`);
  }
  return folder;
}
