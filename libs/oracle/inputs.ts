import { join } from 'node:path';
import { FROZEN, readFrozenFile } from '../crystallize/formats/index.js';
import {
  digestBytes,
  digestValue,
  findExactFile,
  installedIn,
  isWithin,
  readBytes,
  type FixtureLocation,
  type Skips,
} from '../files/index.js';
import {
  completeConfig,
  CONFIG_FILE,
  DEFAULTS_FILE,
  hasExtension,
  hashedEndings,
  type Config,
  type KnownLanguage,
} from '../language/index.js';
import { ALWAYS_SKIPPED, skipsOf } from '../language/registry/index.js';
import { folderOf } from '../model/index.js';
import type { Caller } from '../process/index.js';
import { unreadSources } from './other-languages.js';
import { EXPECTED, EXPECTED_REFERENCES, OVERRIDES } from './formats/index.js';
import { loadFixture, readExpected, readOverrides, type Fixture } from './load.js';
import { isManual } from './manual.js';
import { goneFiles, namedFiles } from './overrides.js';
import { toSubject, type Subject } from './subject.js';

/** All that decides a fixture's graph, in the terms of a task runner that hashes files. */
export interface OracleInputs {
  language?: string;
  isPinned?: boolean;
  /** Every file that ends in one of these counts, excluded ones too, since their names resolve. */
  endings: readonly string[];
  skips: Skips;
  /** Subfolders that could be projects of their own. Each ends in `/`. */
  innerFolders: string[];
  /** Installed environments, whose files do not count. */
  environments: string[];
  /** Absolute paths in the workspace, present or not. */
  files: string[];
  /** The files and folders of a language package that are in the workspace. `digest` covers them. */
  code: string[];
  /** Installed packages that a config was read from, or that the language is made of. */
  packages: string[];
  /** Equal for fixtures with the same toolchain, so that one stands for all. */
  choice: unknown;
  /** `choice` may be wrong, as a language package's may, so no fixture stands for another. */
  isChoiceOpen?: boolean;
  choiceFiles: string[];
  /** A digest of what hashing files misses, such as a link's name or the config behind one. */
  digest: string;
}

export const NO_INPUTS: OracleInputs = {
  endings: [],
  skips: ALWAYS_SKIPPED,
  innerFolders: [],
  environments: [],
  files: [],
  code: [],
  packages: [],
  choice: null,
  choiceFiles: [],
  digest: '',
};

function settingsAlone({ root, workspaceRoot }: FixtureLocation): OracleInputs {
  const own = [CONFIG_FILE, OVERRIDES.fileName, FROZEN.fileName].map((name) => join(root, name));
  return { ...NO_INPUTS, files: [join(workspaceRoot, DEFAULTS_FILE), ...own] };
}

/** A project is marked by some file that is not a source, such as `project.json`. */
function innerFolders({ listing, language }: Subject): string[] {
  const marks = listing.files.filter((file) => !hasExtension(file, language.files.extensions));
  return [...new Set(marks.map(folderOf))].filter(Boolean);
}

/** The inputs of a fixture that also depends on these files and on these languages' code. */
function withFiles(
  fixture: Fixture,
  paths: readonly string[],
  languages: readonly KnownLanguage[],
): OracleInputs {
  const plain = settingsAlone(fixture);
  const isOwn = (path: string): boolean =>
    isWithin(fixture.workspaceRoot, path) && !installedIn(path);
  const packages = [
    ...paths.flatMap((path) => installedIn(path) ?? []),
    ...languages.flatMap(({ code }) => code?.packages ?? []),
  ];
  return {
    ...plain,
    files: [...plain.files, ...paths.filter(isOwn)],
    code: languages.flatMap(({ code }) => code?.paths ?? []).filter(isOwn),
    packages: [...new Set(packages)],
  };
}

export async function inputsOf(subject: Subject): Promise<OracleInputs> {
  const { language, listing, wholeListing, root, config } = subject;
  const own = await language.inputs(subject);
  const {
    choice,
    choiceFiles = [],
    namedFiles: listed = [],
    packages = [],
    configs = new Map<string, string>(),
  } = own;
  const overrides = readOverrides(subject);
  const named = [...namedFiles(overrides), ...listed];
  const endings = hashedEndings(subject);
  const digestIfLink = (file: string): string | false | undefined => {
    const path = wholeListing.links.includes(file) && findExactFile(root, file);
    return path && digestBytes(readBytes(path));
  };
  const sensed = [
    ...unreadSources(subject).map(({ file }) => file),
    ...((await language.sensedFiles?.(subject)) ?? []),
  ];
  const { scenarios, calls } = readFrozenFile(subject);
  // Stored scores hold this digest. A new key must be `undefined` where it does not apply.
  const digest = digestValue({
    language: language.name,
    // A process that outlives an edit of a package, as Nx's daemon does, may hold older patterns.
    code: language.code && [language.code.digest, language.files, listed],
    config,
    overrides,
    frozen: scenarios,
    calls: config.references && Object.keys(calls).length > 0 ? calls : undefined,
    configs: [...configs.values()],
    gone: goneFiles(subject, named),
    sensed: sensed.length > 0 ? sensed : undefined,
    written: isManual(subject) ? readExpected(subject) : undefined,
    links: wholeListing.links.filter((link) => hasExtension(link, endings)),
    expected: digestIfLink(EXPECTED.fileName),
    expectedReferences: digestIfLink(EXPECTED_REFERENCES) || undefined,
  });
  const read = withFiles(subject, [...configs.keys()], [language]);
  return {
    ...read,
    language: language.name,
    endings,
    skips: skipsOf(language),
    innerFolders: innerFolders(subject),
    environments: listing.environments,
    files: [...read.files, ...named.map((file) => listing.locate(file))],
    packages: [...read.packages, ...packages],
    choice: [language.name, choice],
    isChoiceOpen: language.code !== undefined,
    choiceFiles,
    digest,
  };
}

/**
 * The store is ignored, and may be filled after the inputs are planned. So they are planned
 * without it, and with no `digest`, which leaves the checkout to be hashed when the task is.
 */
async function inputsOfPinned(fixture: Fixture, caller: Caller): Promise<OracleInputs> {
  const { root, config, languages } = fixture;
  const listing = { files: [], links: [], environments: [], locate: String };
  const empty = { ...fixture, sourceRoot: root, listing, isPartial: true, caller };
  const each = await Promise.all(
    languages.map(async (one) => one.inputs({ ...empty, config: completeConfig(one, fixture) })),
  );
  const read = withFiles(fixture, [], languages);
  return {
    ...read,
    packages: [...read.packages, ...each.flatMap(({ packages = [] }) => packages)],
    language: config.language,
    isPinned: true,
    choice: root,
    choiceFiles: each.flatMap(({ choiceFiles = [] }) => choiceFiles),
  };
}

/** It never throws. A fixture that cannot be opened fails its task, and that is never cached. */
export async function planInputs(
  location: FixtureLocation,
  settings?: Config,
): Promise<OracleInputs> {
  const caller = { environment: {}, cwd: location.workspaceRoot };
  try {
    const fixture = await loadFixture(location, settings);
    if (fixture.config.source) return await inputsOfPinned(fixture, caller);
    return await inputsOf(toSubject(fixture, caller));
  } catch {
    // It may open after all when its task runs, so no other fixture may stand for it.
    return { ...settingsAlone(location), isChoiceOpen: true };
  }
}

/** A digest of the sources themselves, for when a task runner's own cannot be relied on. */
export function digestSources(subject: Subject): string {
  const { listing } = subject;
  const endings = hashedEndings(subject);
  const files = listing.files.filter((file) => hasExtension(file, endings));
  return digestValue(files.map((file) => [file, digestBytes(readBytes(listing.locate(file)))]));
}
