import { join } from 'node:path';
import {
  findFoldersWith,
  findWorkspaceRoot,
  isFile,
  statIfPresent,
  type FixtureLocation,
} from '../files/index.js';

import { GOLDEN } from '../golden/formats/index.js';
import { readRules, RULES_FILE } from '../guard/formats/index.js';
import { CONFIG_FILE } from '../language/index.js';
import { ALWAYS_SKIPPED } from '../language/registry/index.js';
import { didYouMean, groupBy, InputError, OracleError } from '../model/index.js';
import { thisCaller } from '../process/index.js';
import { loadFixture, locateFolder } from './load.js';
import { locateFixture, separateNames } from './names.js';
import { checkLanguageName, toSubject } from './subject.js';

/** Each of these makes its folder a project. */
export const PROJECT_FILES = [CONFIG_FILE, RULES_FILE, GOLDEN.fileName];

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
    return isMarked ? findFoldersWith(PROJECT_FILES, [workspaceRoot], ALWAYS_SKIPPED) : [];
  } catch (error) {
    // A folder elsewhere that cannot be read is no concern of this run.
    if (error instanceof InputError) return [];
    throw error;
  }
}

export function findFixtures(
  folders: readonly string[],
  fileNames: readonly string[] = [CONFIG_FILE],
): FixtureLocation[] {
  const roots = findFoldersWith(fileNames, folders, ALWAYS_SKIPPED);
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
async function mayBeIn(language: string, location: FixtureLocation): Promise<boolean> {
  try {
    const isFixture = isFile(join(location.root, CONFIG_FILE));
    const fixture = await loadFixture(
      location,
      isFixture ? {} : (await readRules(location)).settings,
    );
    return (fixture.config.language ?? toSubject(fixture, thisCaller()).language.name) === language;
  } catch (error) {
    if (error instanceof OracleError) return true;
    throw error;
  }
}

/** Selecting nothing is an error, since a check of no fixture could never fail. */
export async function selectFixtures(
  { folders, language, names = [] }: Selection,
  fileNames: readonly string[] = [CONFIG_FILE],
): Promise<FixtureLocation[]> {
  for (const folder of language === undefined ? [] : folders)
    await checkLanguageName(locateFolder(folder).workspaceRoot, language, '--lang');
  const where = folders.join(', ');
  const found = findFixtures(folders, fileNames);
  if (found.length === 0) {
    throw new InputError(
      `No fixture in ${where}: no folder there holds ${fileNames.join(' or ')}.${fileNames.includes(CONFIG_FILE) ? ' To make one, run: fixture-oracle init <folder>' : ''}`,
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
  const selected: FixtureLocation[] = [];
  for (const location of found.filter(({ name }) => wanted.length === 0 || wanted.includes(name)))
    if (language === undefined || (await mayBeIn(language, location))) selected.push(location);
  if (selected.length === 0)
    throw new InputError(`No selected fixture in ${where} is ${language}.`);
  return selected;
}
