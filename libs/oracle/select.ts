import {
  CONFIG,
  didYouMean,
  findFoldersWith,
  findWorkspaceRoot,
  loadFixture,
  locateFixture,
  separateNames,
  type FixtureLocation,
} from '../fixture/index.js';
import { InputError, OracleError } from '../graph/index.js';
import { findLanguage, thisCaller, toSubject } from './subject.js';

export interface Selection {
  /** Fixtures, or folders to search for them. */
  folders: readonly string[];
  language?: string;
  /** Project names. */
  names?: readonly string[];
}

export function findFixtures(
  folders: readonly string[],
  fileNames: readonly string[] = [CONFIG.fileName],
): FixtureLocation[] {
  const roots = findFoldersWith(fileNames, folders);
  return separateNames(roots.map((root) => locateFixture(root, findWorkspaceRoot(root))));
}

/** A fixture that cannot be opened stays selected, so that its error is not hidden. */
function mayBeIn(language: string, location: FixtureLocation): boolean {
  try {
    const fixture = loadFixture(location);
    const named = fixture.config.language;
    if (named !== undefined) return findLanguage(named, fixture.name).name === language;
    return toSubject(fixture, thisCaller()).language.name === language;
  } catch (error) {
    if (error instanceof OracleError) return true;
    throw error;
  }
}

/** Selecting nothing is an error, since a check of no fixture could never fail. */
export function selectFixtures(
  { folders, language, names = [] }: Selection,
  fileNames: readonly string[] = [CONFIG.fileName],
): FixtureLocation[] {
  if (language !== undefined) findLanguage(language, '--lang');
  const where = folders.join(', ');
  const found = findFixtures(folders, fileNames);
  if (found.length === 0) {
    throw new InputError(
      `No fixture in ${where}: no folder there holds ${fileNames.join(' or ')}. To make one, run: fixture-oracle init <folder>`,
    );
  }
  const known = found.map(({ name }) => name);
  const wanted = names.map((name) => name.normalize('NFC'));
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `No fixture in ${where} is named "${unknown}".${didYouMean(unknown, known)}`,
    );
  }
  const selected = found
    .filter(({ name }) => wanted.length === 0 || wanted.includes(name))
    .filter((location) => language === undefined || mayBeIn(language, location));
  if (selected.length === 0)
    throw new InputError(`No selected fixture in ${where} is ${language}.`);
  return selected;
}
