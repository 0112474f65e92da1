import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { AbsentError, closedObject, InputError, shellWord } from '../model/index.js';
import {
  digestBytes,
  digestValue,
  displayPath,
  isFolder,
  readBytes,
  relativePath,
} from './disk.js';
import { listFolder, type Skips } from './listing.js';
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
    .describe('The full id of the commit.'),
});

export interface Pin {
  git: string;
  commit: string;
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

function fetchCommand({ workspaceRoot, root }: FixtureLocation): string {
  return `fixture-oracle fetch ${shellWord(relativePath(workspaceRoot, root) || '.')}`;
}

export function editedError(location: FixtureLocation, { checkout }: Store): InputError {
  return new InputError(
    `${displayPath(checkout)}: the pinned source was edited after it was fetched. To discard the edits, run: ${fetchCommand(location)} --force`,
  );
}

/** The store of a source that has been fetched. It never reaches the network. */
export function openStore(location: FixtureLocation, pin: Pin): Store {
  const store = storeOf(location, pin);
  if (isFolder(store.checkout)) return store;
  const summary = `its pinned source is not fetched; run: ${fetchCommand(location)}`;
  throw new AbsentError(summary, undefined, false);
}
