// Which language a folder is in.
import { join } from 'node:path';
import { displayPath, isFile } from '../files/index.js';
import { RULES_FILE } from '../guard/formats/index.js';
import {
  CONFIG_FILE,
  hasExtension,
  selectedBy,
  selectFiles,
  sourceEndings,
  type KnownLanguage,
  type Sources,
} from '../language/index.js';
import { FIRST_LANGUAGES, LACKING_REMEDY, type Listings } from '../language/registry/index.js';
import { count, InputError, OracleError } from '../model/index.js';
import { readExpected, type Fixture } from './load.js';
import { describeOthers, isLater, lackingAmong, otherSources } from './other-languages.js';

function withMostFiles(
  fixture: Fixture,
  { listing, wholeListing }: Listings,
  languages: readonly KnownLanguage[],
): KnownLanguage | undefined {
  const selected = listing.files.filter(selectedBy(fixture));
  for (const embeddedSources of [fixture.config.embeddedSources, true]) {
    for (const pool of [selected, listing.files, wholeListing.files]) {
      const counts = languages.map((language) => {
        const endings = sourceEndings({ language, config: { embeddedSources } });
        return pool.filter((file) => hasExtension(file, endings)).length;
      });
      const most = Math.max(...counts);
      if (most > 0) return languages[counts.indexOf(most)];
    }
  }
  return undefined;
}

/** The files that the reviewed edges start at. The command that needs them reports a broken file. */
function reviewedSources(fixture: Fixture): string[] {
  try {
    return (readExpected(fixture) ?? []).map(({ source }) => source);
  } catch (error) {
    if (error instanceof OracleError) return [];
    throw error;
  }
}

/**
 * Whether the first release may have been reading this folder in that language, so that a later
 * one must not take it over. A project is judged by its sources, as no cache hashes expected.json.
 */
function isInUseAs(language: KnownLanguage, fixture: Fixture, { listing }: Listings): boolean {
  if (!FIRST_LANGUAGES.includes(language)) return false;
  const isOwn = (file: string): boolean => hasExtension(file, language.files.extensions);
  if ([CONFIG_FILE, RULES_FILE].some((name) => isFile(join(fixture.root, name))))
    return listing.files.filter(selectedBy(fixture)).filter(isOwn).length > 1;
  const sources = reviewedSources(fixture);
  return sources.filter(isOwn).length > sources.length / 2;
}

export function detectLanguage(fixture: Fixture, listings: Listings): KnownLanguage {
  const { languages, root } = fixture;
  const most = withMostFiles(fixture, listings, languages);
  if (most) {
    if (!isLater(most)) return most;
    const earlier = withMostFiles(
      fixture,
      listings,
      languages.filter((one) => !isLater(one)),
    );
    return earlier && isInUseAs(earlier, fixture, listings) ? earlier : most;
  }
  const [lacking] = lackingAmong(listings.listing.files, languages);
  const extensions = languages.flatMap((one) => one.files.extensions).join(' ');
  throw new InputError(
    lacking
      ? `${displayPath(root)}: it has ${describeOthers(lacking)}, and there is no oracle for ${lacking.title}. ${LACKING_REMEDY}`
      : `${displayPath(root)}: there is no source file (${extensions}), so the language is unknown. Add the sources, or set "language" in oracle.config.json.`,
  );
}

/** Says which language was detected, and how to choose another, if the folder offers a choice. */
export function describeChoice(
  subject: Fixture & Sources & { language: KnownLanguage },
): string | undefined {
  const rivals = otherSources(subject)
    .filter(({ reader }) => reader !== undefined)
    .sort((left, right) => right.files.length - left.files.length);
  if (rivals.length === 0) return undefined;
  const own = selectFiles(subject, sourceEndings(subject));
  const others = rivals.map(({ title, files }) => `${title} (${count(files.length, 'file')})`);
  return `Chose ${subject.language.name} (${count(own.length, 'file')}) over ${others.join(' and ')}. To choose another, set "language": "${rivals[0]!.reader}" in ${CONFIG_FILE}, or give init --lang ${rivals[0]!.reader} where there is no config yet.`;
}
