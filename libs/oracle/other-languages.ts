// The sources of a folder that its language leaves unread.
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
import { BUILT_IN, FIRST_LANGUAGES, LACKING, LACKING_REMEDY } from '../language/registry/index.js';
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
  /** The name of the language that would read them, if there is one. */
  reader?: string;
}

const LACKING_TITLES = new Map(
  LACKING.flatMap(({ title, extensions }) => extensions.map((one) => [one, title])),
);

const everyEnding = ({ files }: KnownLanguage): string[] => [
  ...files.extensions,
  ...(files.embedded ?? []),
];

const readerOf = (file: string): string | undefined =>
  BUILT_IN.languages.find(({ files }) => hasExtension(file, files.extensions))?.name;

/** The files of each well-known language that is not among `known`, the most first. */
export function lackingAmong(files: readonly string[], known: readonly KnownLanguage[]): Others[] {
  const endings = known.flatMap(everyEnding);
  const strays = files.filter((file) => !hasExtension(file, endings));
  return [...groupBy(strays, (file) => LACKING_TITLES.get(extname(file)))]
    .flatMap(([title, own]) =>
      title === undefined ? [] : [{ title, files: own, reader: readerOf(own[0]!) }],
    )
    .sort((left, right) => right.files.length - left.files.length);
}

export const describeOthers = ({ title, files }: Others): string =>
  `${count(files.length, `${title} file`)} such as ${files[0]}`;

/** Whether a language is built in, and was not in the first release. */
export const isLater = (language: KnownLanguage): boolean =>
  BUILT_IN.languages.includes(language) && !FIRST_LANGUAGES.includes(language);

/** The well-known language that has more of the selected files than the fixture's own has. */
export function outnumberedBy(subject: Opened): Others | undefined {
  if (subject.language.name === MANUAL) return undefined;
  const known = [subject.language, ...subject.languages.filter((one) => !isLater(one))];
  const [most] = lackingAmong(subject.listing.files.filter(selectedBy(subject)), known);
  const own = (): number => selectFiles(subject, everyEnding(subject.language)).length;
  return most && most.files.length > own() ? most : undefined;
}

/** A stray script among the sources of another language must not make an empty graph the truth. */
export function refuseStrayLanguage(subject: Opened): void {
  const most = subject.config.language === undefined ? outnumberedBy(subject) : undefined;
  if (!most) return;
  const { name } = subject.language;
  const problem = most.reader
    ? `but it is taken to be ${name}, and its ${name} files have no edge. To read the ${most.title}, set "language": "${most.reader}".`
    : `there is no oracle for ${most.title}, and its ${name} files have no edge. ${LACKING_REMEDY}`;
  throw new InputError(
    `${displayPath(subject.root)}: it has ${describeOthers(most)}, ${problem} To read the ${name} files alone, set "language": "${name}".`,
  );
}

/** The selected sources of each language but the fixture's own, whether it has an oracle or not. */
export function otherSources(subject: Opened): Others[] {
  const { language, languages, listing } = subject;
  const own = everyEnding(language);
  const selected = listing.files
    .filter(selectedBy(subject))
    .filter((one) => !hasExtension(one, own));
  // C and C++ share some endings, and a file counts once.
  const byReader = groupBy(selected, (file) =>
    languages.find(({ files }) => hasExtension(file, files.extensions)),
  );
  const known = languages.map((one) => ({
    title: one.name,
    files: byReader.get(one) ?? [],
    reader: one.name,
  }));
  return [...known, ...lackingAmong(selected, languages)].filter(({ files }) => files.length > 0);
}

/** The sources in other languages. Naming the language settles it, unless they are the most. */
function otherLanguageSpots(subject: Opened): BlindSpot[] {
  const { language, config } = subject;
  const isNamed = config.language !== undefined;
  const others = isNamed ? [outnumberedBy(subject) ?? []].flat() : otherSources(subject);
  // The files that the language says it cannot read have a blind spot of their own.
  const unread = language.files.unread ?? [];
  return others.flatMap((one) => {
    const message = isNamed
      ? `The language is ${language.name}, which leaves out ${describeOthers(one)}. Add them to "exclude", or set "language": "${one.reader ?? MANUAL}".`
      : `The language is taken to be ${language.name}, which leaves out ${describeOthers(one)}. Set "language" in oracle.config.json to choose.`;
    // The headers of C serve other languages too.
    const extensions = new Set(
      one.files
        .map(extname)
        .flatMap((ending) => (LACKING_TITLES.has(ending) ? [ending, '.h'] : ending)),
    );
    const targets = [...extensions].map((ending) => `**/*${ending}`);
    return one.files
      .filter((file) => !hasExtension(file, unread))
      .map((file) => ({ kind: OTHER_LANGUAGE, file, line: 1, message, targets }));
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
