// Which language a folder is in, and which of its sources that leaves unread.
import { extname } from 'node:path';
import { displayPath } from '../files/index.js';
import {
  describeLink,
  hasExtension,
  MANUAL,
  selectedBy,
  selectFiles,
  sourceEndings,
  sourceLinks,
  type KnownLanguage,
  type Sources,
} from '../language/index.js';
import { BUILT_IN, LACKING, LACKING_REMEDY, type Listings } from '../language/registry/index.js';
import {
  count,
  groupBy,
  InputError,
  LINK,
  OTHER_LANGUAGE,
  UNREAD_SOURCE,
  type BlindSpot,
} from '../model/index.js';
import type { Fixture } from './load.js';

type Opened = Fixture & Sources & { language: KnownLanguage };

/** The files of a language that is not the fixture's. */
interface Others {
  title: string;
  files: string[];
}

const LACKING_TITLES = new Map(
  LACKING.flatMap(({ title, extensions }) => extensions.map((one) => [one, title])),
);

const everyEnding = ({ files }: KnownLanguage): string[] => [
  ...files.extensions,
  ...(files.embedded ?? []),
];

/** The files of each language that no oracle reads, the most first. */
function lackingAmong(files: readonly string[], known: readonly KnownLanguage[]): Others[] {
  const endings = known.flatMap(everyEnding);
  const strays = files.filter((file) => !hasExtension(file, endings));
  return [...groupBy(strays, (file) => LACKING_TITLES.get(extname(file)))]
    .flatMap(([title, own]) => (title === undefined ? [] : [{ title, files: own }]))
    .sort((left, right) => right.files.length - left.files.length);
}

const describeOthers = ({ title, files }: Others): string =>
  `${count(files.length, `${title} file`)} such as ${files[0]}`;

export function detectLanguage(
  fixture: Fixture,
  { listing, wholeListing }: Listings,
): KnownLanguage {
  const { languages, root, config } = fixture;
  const selected = listing.files.filter(selectedBy(fixture));
  for (const embeddedSources of [config.embeddedSources, true]) {
    for (const pool of [selected, listing.files, wholeListing.files]) {
      const counts = languages.map((language) => {
        const endings = sourceEndings({ language, config: { embeddedSources } });
        return pool.filter((file) => hasExtension(file, endings)).length;
      });
      const most = Math.max(...counts);
      if (most > 0) return languages[counts.indexOf(most)]!;
    }
  }
  const [lacking] = lackingAmong(listing.files, languages);
  const extensions = languages.flatMap((one) => one.files.extensions).join(' ');
  throw new InputError(
    lacking
      ? `${displayPath(root)}: it has ${describeOthers(lacking)}, and there is no oracle for ${lacking.title}. ${LACKING_REMEDY}`
      : `${displayPath(root)}: there is no source file (${extensions}), so the language is unknown. Add the sources, or set "language" in oracle.config.json.`,
  );
}

/** The language with no oracle that has more of the selected files than the fixture's own has. */
export function outnumberedBy(subject: Opened): Others | undefined {
  if (subject.language.name === MANUAL) return undefined;
  const [most] = lackingAmong(subject.listing.files.filter(selectedBy(subject)), subject.languages);
  const own = (): number => selectFiles(subject, everyEnding(subject.language)).length;
  return most && most.files.length > own() ? most : undefined;
}

/** A stray script among the sources of another language must not make an empty graph the truth. */
export function refuseStrayLanguage(subject: Opened): void {
  const most = subject.config.language === undefined ? outnumberedBy(subject) : undefined;
  if (!most) return;
  const { name } = subject.language;
  throw new InputError(
    `${displayPath(subject.root)}: it has ${describeOthers(most)}, there is no oracle for ${most.title}, and its ${name} files have no edge. ${LACKING_REMEDY} To read those files alone, set "language": "${name}".`,
  );
}

/** The sources in other languages. Naming the language settles it, unless they are the most. */
function otherLanguageSpots(subject: Opened): BlindSpot[] {
  const { language, languages, config, listing } = subject;
  const own = everyEnding(language);
  const selected = listing.files
    .filter(selectedBy(subject))
    .filter((one) => !hasExtension(one, own));
  const isNamed = config.language !== undefined;
  const others = isNamed
    ? [outnumberedBy(subject) ?? []].flat()
    : [
        ...languages.map(({ name: title, files: { extensions } }) => ({
          title,
          files: selected.filter((file) => hasExtension(file, extensions)),
        })),
        ...lackingAmong(selected, languages),
      ];
  return others.flatMap((one) => {
    const message = isNamed
      ? `The language is ${language.name}, which leaves out ${describeOthers(one)}. Add them to "exclude", or set "language": "manual".`
      : `The language is taken to be ${language.name}, which leaves out ${describeOthers(one)}. Set "language" in oracle.config.json to choose.`;
    // The headers of C serve other languages too.
    const extensions = new Set(
      one.files
        .map(extname)
        .flatMap((ending) => (LACKING_TITLES.has(ending) ? [ending, '.h'] : ending)),
    );
    const targets = [...extensions].map((ending) => `**/*${ending}`);
    return one.files.map((file) => ({ kind: OTHER_LANGUAGE, file, line: 1, message, targets }));
  });
}

/** A blind spot for each selected source file that the language does not read. */
export function unreadSources(subject: Opened): BlindSpot[] {
  const { embedded = [], unread = [] } = subject.language.files;
  const spotsFor = (endings: readonly string[], remedy: string): BlindSpot[] =>
    selectFiles(subject, endings).map((file) => ({
      kind: UNREAD_SOURCE,
      file,
      line: 1,
      message: `${extname(file)} files are not read. ${remedy}`,
    }));
  return [
    ...spotsFor(
      subject.config.embeddedSources ? [] : embedded,
      'Set "embeddedSources": true in oracle.config.json.',
    ),
    ...spotsFor(unread, 'Add their edges to "manualEdges", and the files to "allowUnread".'),
    ...sourceLinks(subject, sourceEndings(subject)).map((file) => ({
      kind: LINK,
      file,
      line: 1,
      message: describeLink(file),
    })),
    ...otherLanguageSpots(subject),
  ];
}

/** The same as if no language were named, so with the sources of every other language. */
export function allUnreadSources(subject: Opened): BlindSpot[] {
  const config = { ...subject.config, language: undefined };
  return unreadSources({ ...subject, config, languages: BUILT_IN.languages });
}
