import { join } from 'node:path';
import {
  CONFIG,
  DEFAULTS,
  digestBytes,
  digestValue,
  EXPECTED,
  findExactFile,
  OVERRIDES,
  readBytes,
  readOverrides,
  type FixtureLocation,
} from '../fixture/index.js';
import { folderOf, foldersAbove } from '../graph/index.js';
import { hasExtension } from '../runner/index.js';
import { goneFiles, namedFiles } from './overrides.js';
import type { Subject } from './subject.js';

/** All that decides a fixture's graph, in the terms of a task runner that hashes files. */
export interface OracleInputs {
  language?: string;
  /** Every file with one of these counts, excluded ones too, since their names resolve. */
  extensions: readonly string[];
  /** Subfolders with sources that could be projects of their own. Each ends in `/`. */
  innerFolders: string[];
  /** Virtual environments, whose files do not count. */
  environments: string[];
  /** Absolute paths, present or not. */
  files: string[];
  choice: unknown;
  choiceFiles: string[];
  /** A digest of what hashing files misses, such as a link's name or the config behind one. */
  facts: string;
}

function settingFiles({ root, workspaceRoot }: FixtureLocation): string[] {
  return [
    join(workspaceRoot, DEFAULTS.fileName),
    join(root, CONFIG.fileName),
    join(root, OVERRIDES.fileName),
  ];
}

/** For a fixture that cannot be opened. Its task fails, and a failure is never cached. */
export function inputsOfBroken(location: FixtureLocation): OracleInputs {
  const nothing = { extensions: [], innerFolders: [], environments: [], choiceFiles: [] };
  return { ...nothing, files: settingFiles(location), choice: null, facts: 'broken' };
}

/** A project is marked by some file that is not a source: `project.json`, `pyproject.toml`… */
function innerFolders({ listing, language }: Subject): string[] {
  const isSource = (file: string): boolean => hasExtension(file, language.extensions);
  const withSources = new Set(listing.files.filter(isSource).flatMap(foldersAbove));
  const marked = new Set(listing.files.filter((file) => !isSource(file)).map(folderOf));
  return [...marked].filter((folder) => withSources.has(folder));
}

export function inputsOf(subject: Subject): OracleInputs {
  const { language, listing, root, config } = subject;
  const { choice, choiceFiles, namedFiles: scripts } = language.inputs(subject);
  const overrides = readOverrides(subject);
  const named = [...namedFiles(overrides), ...scripts];
  const expectedLink =
    listing.links.includes(EXPECTED.fileName) && findExactFile(root, EXPECTED.fileName);
  const facts = {
    language: language.name,
    config,
    overrides,
    gone: goneFiles(subject, named),
    links: listing.links.filter((link) => hasExtension(link, language.extensions)),
    expected: expectedLink && digestBytes(readBytes(expectedLink)),
  };
  return {
    language: language.name,
    extensions: language.extensions,
    innerFolders: innerFolders(subject),
    environments: listing.environments,
    files: [...settingFiles(subject), ...named.map((file) => listing.locate(file))],
    choice: [language.name, choice],
    choiceFiles,
    facts: digestValue(facts),
  };
}

/** A digest of the sources themselves, for when a task runner's own cannot be relied on. */
export function digestSources({ listing, language }: Subject): string {
  const files = listing.files.filter((file) => hasExtension(file, language.extensions));
  return digestValue(files.map((file) => [file, digestBytes(readBytes(listing.locate(file)))]));
}
