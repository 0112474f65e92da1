import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  changeDisk,
  clearLeftovers,
  digestCheckout,
  editedError,
  findSourceRoot,
  ignoreOutputs,
  isEdited,
  isFolder,
  ownerMark,
  storeOf,
  writeSafely,
  type FixtureLocation,
  type Pin,
} from '../files/index.js';
import { UNSEALED } from '../language/registry/index.js';
import { checkOut, clearAtEnd, type Caller } from '../process/index.js';
import { loadFixture } from './load.js';

async function fetchSource(
  location: FixtureLocation,
  pin: Pin,
  { environment, cwd }: Caller,
  force?: boolean,
): Promise<'fetched' | 'present'> {
  const store = storeOf(location, pin);
  const { checkout, seal } = store;
  const isThere = isFolder(checkout);
  if (isThere && !isEdited(store, UNSEALED)) return 'present';
  if (isThere && !force) throw editedError(location, store, cwd);

  ignoreOutputs(location.workspaceRoot);
  const folder = changeDisk(checkout, () => {
    mkdirSync(dirname(checkout), { recursive: true });
    clearLeftovers(dirname(checkout));
    return mkdtempSync(`${checkout}.part-${ownerMark()}`);
  });
  const discard = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const stopWatching = clearAtEnd({ folder }, discard);
  try {
    const isLocal = !/^[^/\\]{2,}:/.test(pin.git);
    const url = isLocal ? resolve(location.root, pin.git) : pin.git;
    await checkOut(folder, url, pin.commit, environment);
    changeDisk(checkout, () => {
      rmSync(join(folder, '.git'), { recursive: true, force: true });
      writeSafely(seal, digestCheckout(folder, UNSEALED));
      if (isThere) rmSync(checkout, { recursive: true, force: true });
      // Another fixture with the same pin may have been quicker.
      if (!isFolder(checkout)) renameSync(folder, checkout);
    });
    return 'fetched';
  } finally {
    stopWatching();
    discard();
  }
}

/** The `oracle-fetch` target. It gives what happened, and a line that says so. */
export async function fetchFixture(
  location: FixtureLocation,
  caller: Caller,
  force?: boolean,
): Promise<{ status: 'fetched' | 'present' | 'not-pinned'; line: string }> {
  const { source } = (await loadFixture(location)).config;
  if (!source) return { status: 'not-pinned', line: 'has no pinned source' };
  const status = await fetchSource(location, source, caller, force);
  findSourceRoot(storeOf(location, source), source, UNSEALED);
  return {
    status,
    line: status === 'fetched' ? `fetched ${source.commit}` : `has ${source.commit} already`,
  };
}
