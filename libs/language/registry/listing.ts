// What a language is shown of a folder.
import { listFolder, type Listing, type Skips } from '../../files/index.js';
import type { Language } from '../index.js';
import { ALWAYS_SKIPPED, BUILT_IN } from './built-in.js';

const OWN_ANSWERS =
  /^(expected\.(json|references\.txt)|inferred\.json|oracle\.[^/]*\.json|oracle\.toml|oracle\.allowlist\/.*)$/;

const GENERATED_TESTS = BUILT_IN.gather(({ scenarios }) =>
  scenarios ? [scenarios.testFile] : [],
).map((name) => new RegExp(`^${name.replaceAll('.', '\\.').replace('*', '\\w+')}$`));

/** Whether a file, given from the fixture's folder, is about the graph. No compiler or tool sees one. */
export function isAnswerFile(file: string): boolean {
  return OWN_ANSWERS.test(file) || GENERATED_TESTS.some((pattern) => pattern.test(file));
}

/** The folders that are no part of a fixture in this language: `ALWAYS_SKIPPED` itself, or more. */
export function skipsOf({ files }: Language): Skips {
  const { folders = [], caches = [], markers = [] } = files.skipped ?? {};
  const always = ALWAYS_SKIPPED;
  const own = {
    folders: [...new Set([...always.folders, ...folders, ...caches])],
    markers: [...new Set([...always.markers, ...markers])],
  };
  const isMore =
    own.folders.length > always.folders.length || own.markers.length > always.markers.length;
  return isMore ? own : always;
}

export interface Listings {
  listing: Listing;
  /** With the answer files too. */
  wholeListing: Listing;
}

export function listSources(root: string, skips: Skips, mostFiles?: number): Listings {
  const wholeListing = listFolder(root, skips, mostFiles);
  const shown = (paths: string[]): string[] => paths.filter((path) => !isAnswerFile(path));
  const { files, links } = wholeListing;
  return { listing: { ...wholeListing, files: shown(files), links: shown(links) }, wholeListing };
}
