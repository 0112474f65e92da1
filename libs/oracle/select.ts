import { join } from 'node:path';
import {
  CONFIG,
  didYouMean,
  findFoldersWith,
  findWorkspaceRoot,
  isFile,
  loadFixture,
  locateFixture,
  PROJECT_FILES,
  readRules,
  separateNames,
  statIfPresent,
  type FixtureLocation,
} from '../fixture/index.js';
import { groupBy, InputError, OracleError } from '../graph/index.js';
import { findLanguage, thisCaller, toSubject } from './subject.js';

export interface Selection {
  /** Fixtures, or folders to search for them. */
  folders: readonly string[];
  language?: string;
  /** Project names. */
  names?: readonly string[];
}

/** Every folder that takes a name, so that a fixture's own does not depend on what is selected. */
function projectsIn(workspaceRoot: string): string[] {
  try {
    const isMarked = ['nx.json', '.git'].some((name) => statIfPresent(join(workspaceRoot, name)));
    return isMarked ? findFoldersWith(PROJECT_FILES, [workspaceRoot]) : [];
  } catch (error) {
    // A folder elsewhere that cannot be read is no concern of this run.
    if (error instanceof InputError) return [];
    throw error;
  }
}

export function findFixtures(
  folders: readonly string[],
  fileNames: readonly string[] = [CONFIG.fileName],
): FixtureLocation[] {
  const roots = findFoldersWith(fileNames, folders);
  const workspaces = groupBy(roots, findWorkspaceRoot);
  return [...workspaces].flatMap(([workspaceRoot, own]) => {
    const all = [...new Set([...own, ...projectsIn(workspaceRoot)])];
    return separateNames(all.map((root) => locateFixture(root, workspaceRoot))).slice(
      0,
      own.length,
    );
  });
}

/** A fixture that cannot be opened stays selected, so that its error is not hidden. */
function mayBeIn(language: string, location: FixtureLocation): boolean {
  try {
    const fixture = loadFixture(
      location,
      isFile(join(location.root, CONFIG.fileName)) ? undefined : readRules(location).settings,
    );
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
      `No fixture in ${where}: no folder there holds ${fileNames.join(' or ')}.${fileNames.includes(CONFIG.fileName) ? ' To make one, run: fixture-oracle init <folder>' : ''}`,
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
