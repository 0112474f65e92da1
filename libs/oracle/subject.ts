import {
  displayPath,
  editedError,
  isEdited,
  openStore,
  type FixtureLocation,
  type Skips,
} from '../files/index.js';
import {
  completeConfig,
  hasExtension,
  selectedBy,
  selectFiles,
  type Config,
  type KnownLanguage,
} from '../language/index.js';
import {
  ALWAYS_SKIPPED,
  listSources,
  skipsOf,
  UNSEALED,
  withLanguages,
  type Listings,
} from '../language/registry/index.js';
import { count, InputError } from '../model/index.js';
import type { Caller } from '../process/index.js';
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

function detectLanguage(fixture: Fixture, { listing, wholeListing }: Listings): KnownLanguage {
  const { languages, root } = fixture;
  for (const pool of [
    listing.files.filter(selectedBy(fixture)),
    listing.files,
    wholeListing.files,
  ]) {
    const counts = languages.map(
      (one) => pool.filter((file) => hasExtension(file, one.files.extensions)).length,
    );
    const most = Math.max(...counts);
    if (most > 0) return languages[counts.indexOf(most)]!;
  }
  const extensions = languages.flatMap((one) => one.files.extensions).join(' ');
  throw new InputError(
    `${displayPath(root)}: there is no source file (${extensions}), so the language is unknown. Add the sources, or set "language" in oracle.config.json.`,
  );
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
  const store = config.source && openStore(fixture, config.source);
  const sourceRoot = store?.checkout ?? fixture.root;
  const list = (skips: Skips): Listings => listSources(sourceRoot, skips, limits.files);

  const survey = config.language === undefined ? list(ALWAYS_SKIPPED) : undefined;
  const language = survey ? detectLanguage(fixture, survey) : languages[0]!;
  const skips = skipsOf(language);
  const listings = survey && skips === ALWAYS_SKIPPED ? survey : list(skips);
  if (store && isEdited(store, UNSEALED)) throw editedError(fixture, store);
  return {
    ...fixture,
    ...listings,
    config: completeConfig(language, fixture),
    sourceRoot,
    caller,
    language,
  };
}

/** A language that lost the count has sources that are left out, which must not go unsaid. */
export function detectionWarnings(subject: Subject): string[] {
  return subject.languages
    .filter((other) => other !== subject.language)
    .flatMap(({ name, files }) => {
      const others = selectFiles(subject, files.extensions).filter(
        (file) => !hasExtension(file, subject.language.files.extensions),
      );
      if (others.length === 0) return [];
      return `The language is taken to be ${subject.language.name}, which leaves out ${count(others.length, `${name} file`)} such as ${others[0]}. Set "language" in oracle.config.json to choose.`;
    });
}
