import { join } from 'node:path';
import {
  CONFIG,
  DEFAULTS,
  digestBytes,
  digestValue,
  EXPECTED,
  findExactFile,
  FROZEN,
  isAnswerFile,
  isWithin,
  loadFixture,
  OVERRIDES,
  readBytes,
  readFrozen,
  readOverrides,
  type Fixture,
  type FixtureConfig,
  type FixtureLocation,
} from '../fixture/index.js';
import { folderOf } from '../graph/index.js';
import { hasExtension, type Caller, type Language } from '../runner/index.js';
import { LANGUAGES } from './languages.js';
import { goneFiles, namedFiles } from './overrides.js';
import { toSubject, type Subject } from './subject.js';

/** All that decides a fixture's graph, in the terms of a task runner that hashes files. */
export interface OracleInputs {
  language?: string;
  isPinned?: boolean;
  /** Every file with one of these counts, excluded ones too, since their names resolve. */
  extensions: readonly string[];
  /** Subfolders that could be projects of their own. Each ends in `/`. */
  innerFolders: string[];
  /** Virtual environments, whose files do not count. */
  environments: string[];
  /** Absolute paths in the workspace, present or not. */
  files: string[];
  /** Installed packages that a config was read from. */
  packages: string[];
  choice: unknown;
  choiceFiles: string[];
  /** A digest of what hashing files misses, such as a link's name or the config behind one. */
  facts: string;
}

const hashedExtensions = ({ extensions, dataExtensions = [] }: Language): string[] => [
  ...extensions,
  ...dataExtensions,
];

function settingsAlone({ root, workspaceRoot }: FixtureLocation): OracleInputs {
  const files = [
    join(workspaceRoot, DEFAULTS.fileName),
    join(root, CONFIG.fileName),
    join(root, OVERRIDES.fileName),
    join(root, FROZEN.fileName),
  ];
  const nothing = {
    extensions: [],
    innerFolders: [],
    environments: [],
    packages: [],
    choiceFiles: [],
  };
  return { ...nothing, files, choice: null, facts: '' };
}

/** A project is marked by some file that is not a source: `project.json`, `pyproject.toml`… */
function innerFolders({ listing, language }: Subject): string[] {
  const marks = listing.files.filter((file) => !hasExtension(file, language.extensions));
  return [...new Set(marks.map(folderOf))].filter(Boolean);
}

const packageOf = (path: string): string | undefined =>
  /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path.replaceAll('\\', '/'))?.[1];

export async function inputsOf(subject: Subject): Promise<OracleInputs> {
  const { language, listing, root, workspaceRoot, config } = subject;
  const {
    choice,
    choiceFiles,
    namedFiles: scripts,
    configs = new Map<string, string>(),
  } = await language.inputs(subject);
  const overrides = readOverrides(subject);
  const named = [...namedFiles(overrides), ...scripts];
  const expectedLink =
    listing.links.includes(EXPECTED.fileName) && findExactFile(root, EXPECTED.fileName);
  const facts = {
    language: language.name,
    config,
    overrides,
    frozen: readFrozen(subject),
    configs: [...configs.values()],
    gone: goneFiles(subject, named),
    links: listing.links.filter((link) => hasExtension(link, hashedExtensions(language))),
    expected: expectedLink && digestBytes(readBytes(expectedLink)),
  };
  const read = [...configs.keys()];
  return {
    language: language.name,
    extensions: hashedExtensions(language),
    innerFolders: innerFolders(subject),
    environments: listing.environments,
    files: [
      ...settingsAlone(subject).files,
      ...named.map((file) => listing.locate(file)),
      ...read.filter((path) => isWithin(workspaceRoot, path) && !packageOf(path)),
    ],
    packages: [...new Set(read.flatMap((path) => packageOf(path) ?? []))],
    choice: [language.name, choice],
    choiceFiles,
    facts: digestValue(facts),
  };
}

/**
 * The store is ignored, and may be filled after the inputs are planned. So they are planned
 * without it, and with no `facts`, which leaves the checkout to be hashed when the task is.
 */
async function inputsOfPinned(fixture: Fixture, caller: Caller): Promise<OracleInputs> {
  const { root, config } = fixture;
  const listing = { files: [], links: [], environments: [], locate: String };
  const empty = {
    ...fixture,
    config: { ...config, tsconfig: undefined },
    sourceRoot: root,
    listing,
    caller,
  };
  const languages = LANGUAGES.filter(({ name }) => name === (config.language ?? name));
  const each = await Promise.all(languages.map(async (language) => language.inputs(empty)));
  const choiceFiles = each.flatMap((inputs) => inputs.choiceFiles);
  return {
    ...settingsAlone(fixture),
    language: config.language,
    isPinned: true,
    choice: root,
    choiceFiles,
  };
}

/** It never throws. A fixture that cannot be opened fails its task, and that is never cached. */
export async function planInputs(
  location: FixtureLocation,
  settings?: FixtureConfig,
): Promise<OracleInputs> {
  const caller = { environment: {}, cwd: location.workspaceRoot };
  try {
    const fixture = loadFixture(location, settings);
    if (fixture.config.source) return await inputsOfPinned(fixture, caller);
    return await inputsOf(toSubject(fixture, caller));
  } catch {
    return settingsAlone(location);
  }
}

/** A digest of the sources themselves, for when a task runner's own cannot be relied on. */
export function digestSources({ listing, language }: Subject): string {
  const files = listing.files.filter(
    (file) => hasExtension(file, hashedExtensions(language)) && !isAnswerFile(file),
  );
  return digestValue(files.map((file) => [file, digestBytes(readBytes(listing.locate(file)))]));
}
