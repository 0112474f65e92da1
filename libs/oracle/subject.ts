import {
  didYouMean,
  displayPath,
  isAnswerFile,
  loadFixture,
  settingFile,
  type Fixture,
  type FixtureConfig,
  type FixtureLocation,
} from '../fixture/index.js';
import { count, InputError } from '../graph/index.js';
import {
  hasExtension,
  openSources,
  selectedBy,
  type Caller,
  type Language,
  type Sources,
} from '../runner/index.js';
import { LANGUAGE_NAMES, LANGUAGES } from './languages.js';

/** A fixture that is ready for its compiler. */
export interface Subject extends Sources {
  language: Language;
}

export function thisCaller(): Caller {
  return { environment: { ...process.env }, cwd: process.cwd() };
}

export function findLanguage(name: string, place: string): Language {
  const language = LANGUAGES.find((one) => one.name === name);
  if (language) return language;
  throw new InputError(
    `${place}: unknown language "${name}". Expected one of ${LANGUAGE_NAMES.join(', ')}.${didYouMean(name, LANGUAGE_NAMES)}`,
  );
}

function detectLanguage(sources: Sources): Language {
  const { files } = sources.listing;
  for (const pool of [files.filter(selectedBy(sources)), files]) {
    const counts = LANGUAGES.map(
      ({ extensions }) => pool.filter((file) => hasExtension(file, extensions)).length,
    );
    const most = Math.max(...counts);
    if (most > 0) return LANGUAGES[counts.indexOf(most)]!;
  }
  const extensions = LANGUAGES.flatMap((language) => language.extensions).join(' ');
  throw new InputError(
    `${displayPath(sources.root)}: there is no source file (${extensions}), so the language is unknown. Add the sources, or set "language" in oracle.config.json.`,
  );
}

export function openSubject(
  location: FixtureLocation,
  caller: Caller,
  settings?: FixtureConfig,
): Subject {
  return toSubject(loadFixture(location, settings), caller);
}

export function toSubject(fixture: Fixture, caller: Caller): Subject {
  const { language: name } = fixture.config;
  const named =
    name === undefined
      ? undefined
      : findLanguage(name, displayPath(settingFile(fixture, 'language')));
  const sources = { ...fixture, caller, ...openSources(fixture) };
  return { ...sources, language: named ?? detectLanguage(sources) };
}

/** A language that lost the count has sources that are left out, which must not go unsaid. */
export function detectionWarnings(subject: Subject): string[] {
  if (subject.config.language !== undefined) return [];
  const files = subject.listing.files
    .filter(selectedBy(subject))
    .filter((file) => !isAnswerFile(file));
  return LANGUAGES.filter((other) => other !== subject.language).flatMap(({ name, extensions }) => {
    const others = files.filter((file) => hasExtension(file, extensions));
    if (others.length === 0) return [];
    return `The language is taken to be ${subject.language.name}, which leaves out ${count(others.length, `${name} file`)} such as ${others[0]}. Set "language" in oracle.config.json to choose.`;
  });
}
