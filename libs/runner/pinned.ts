import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  digestBytes,
  digestValue,
  displayPath,
  isFolder,
  listFolder,
  OUTPUT_FOLDER,
  readBytes,
  readTextFile,
  relativePath,
  type Fixture,
  type Listing,
  type Pin,
} from '../fixture/index.js';
import { InputError, shellWord } from '../graph/index.js';
import { AbsentError } from './errors.js';

export interface Store {
  /** The files of the commit, with no `.git`. */
  checkout: string;
  /** A file with the digest that the checkout had when git made it. */
  seal: string;
}

export function storeOf({ workspaceRoot }: Fixture, { commit }: Pin): Store {
  const checkout = join(workspaceRoot, OUTPUT_FOLDER, '.sources', commit);
  return { checkout, seal: `${checkout}.digest` };
}

/** Reads every file, since a size and a time can stay the same through an edit. */
export function digestCheckout(folder: string): string {
  // A config can be in a folder that starts with a dot.
  const listing = listFolder(folder, Infinity, (name) => name === '__pycache__');
  return digestValue([
    listing.files.map((file) => [file, digestBytes(readBytes(listing.locate(file)))]),
    listing.links.map((link) => [link, readlinkSync(listing.locate(link))]),
  ]);
}

export type Checkout = { state: 'absent' } | { state: 'clean' | 'edited'; listing: Listing };

export function inspectCheckout(fixture: Fixture, pin: Pin): Checkout {
  const { checkout, seal } = storeOf(fixture, pin);
  if (!isFolder(checkout)) return { state: 'absent' };
  const listing = listFolder(checkout, fixture.limits.files);
  return { state: readTextFile(seal) === digestCheckout(checkout) ? 'clean' : 'edited', listing };
}

function fetchCommand({ workspaceRoot, root }: Fixture): string {
  return `fixture-oracle fetch ${shellWord(relativePath(workspaceRoot, root) || '.')}`;
}

export function editedError(fixture: Fixture, pin: Pin): InputError {
  return new InputError(
    `${displayPath(storeOf(fixture, pin).checkout)}: the pinned source was edited after it was fetched. To discard the edits, run: ${fetchCommand(fixture)} --force`,
  );
}

/** Where a fixture's sources are, and what is there. It never reaches the network. */
export function openSources(fixture: Fixture): { sourceRoot: string; listing: Listing } {
  const { source: pin } = fixture.config;
  if (!pin)
    return { sourceRoot: fixture.root, listing: listFolder(fixture.root, fixture.limits.files) };
  const checkout = inspectCheckout(fixture, pin);
  if (checkout.state === 'edited') throw editedError(fixture, pin);
  if (checkout.state === 'absent') {
    throw new AbsentError(
      `its pinned source is not fetched; run: ${fetchCommand(fixture)}`,
      undefined,
      false,
    );
  }
  return { sourceRoot: storeOf(fixture, pin).checkout, listing: checkout.listing };
}
