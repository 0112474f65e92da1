import {
  editedError,
  findSourceRoot,
  isEdited,
  openStore,
  type FixtureLocation,
  type Skips,
} from '../files/index.js';
import { completeConfig, type Config, type KnownLanguage } from '../language/index.js';
import {
  ALWAYS_SKIPPED,
  listSources,
  skipsOf,
  UNSEALED,
  withLanguages,
  type Listings,
} from '../language/registry/index.js';
import type { Caller } from '../process/index.js';
import { detectLanguage } from './detection.js';
import { loadFixture, type Fixture } from './load.js';

/** A fixture that is ready for its compiler. */
export interface Subject extends Fixture, Listings {
  sourceRoot: string;
  isPartial?: boolean;
  caller: Caller;
  language: KnownLanguage;
}

/** Throws unless a workspace has a language of that name. `place` is where the name was given. */
export async function checkLanguageName(
  workspaceRoot: string,
  name: string | undefined,
  place: string,
): Promise<void> {
  if (name !== undefined)
    await withLanguages(workspaceRoot, (registry) => registry.find(name, place));
}

export async function openSubject(
  location: FixtureLocation,
  caller: Caller,
  settings?: Config,
): Promise<Subject> {
  return toSubject(await loadFixture(location, settings), caller);
}

export function toSubject(fixture: Fixture, caller: Caller): Subject {
  const { config, limits, languages } = fixture;
  const store = config.source && openStore(fixture, config.source, caller.cwd);
  if (store && isEdited(store, UNSEALED)) throw editedError(fixture, store, caller.cwd);
  const sourceRoot = store ? findSourceRoot(store, config.source!, UNSEALED) : fixture.root;
  const list = (skips: Skips): Listings => listSources(sourceRoot, skips, limits.files);

  const survey = config.language === undefined ? list(ALWAYS_SKIPPED) : undefined;
  const language = survey ? detectLanguage(fixture, survey) : languages[0]!;
  const skips = skipsOf(language);
  const listings = survey && skips === ALWAYS_SKIPPED ? survey : list(skips);
  return {
    ...fixture,
    ...listings,
    config: completeConfig(language, fixture),
    sourceRoot,
    caller,
    language,
  };
}
