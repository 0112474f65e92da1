// A request is one line of words, since the JDK has no parser of JSON. Request.java reads it.
import { fitsSizeLimit, readSource, selectedBy } from '../../language/index.js';
import { jarsOf, type SourceSet } from './layout.js';
import type { JavaSources } from './settings.js';

function wordsOfFile(
  sources: JavaSources,
  file: string,
  encoding: string,
  isNode: boolean,
): string[] {
  const [name, charset] = [file, encoding].map(encodeURIComponent);
  return [isNode ? 'node' : 'other', name!, charset!, readSource(sources, file).toString('base64')];
}

const releaseOf = ({ config: { release } }: JavaSources): string[] =>
  release === undefined ? [] : ['release', String(release)];

/** About all of a fixture. `start` has the action, and any keys that go with it. */
export function requestFor(
  sources: JavaSources,
  sets: readonly SourceSet[],
  start: string[],
): string {
  const { listing } = sources;
  const isSelected = selectedBy(sources);
  const isRead = (file: string): boolean => isSelected(file) || fitsSizeLimit(sources, file);
  const numbers = new Map(sets.map((set, index) => [set, index]));
  return [
    ...start,
    ...releaseOf(sources),
    ...jarsOf(sources).flatMap((jar) => [
      'jar',
      ...[jar, listing.locate(jar)].map(encodeURIComponent),
    ]),
    ...sets.flatMap(({ files, encoding, tiers }) => [
      'set',
      ...tiers.flatMap((tier) => ['sees', tier.map((set) => numbers.get(set)).join(',')]),
      ...files
        .filter(isRead)
        .flatMap((file) => wordsOfFile(sources, file, encoding, isSelected(file))),
    ]),
  ].join(' ');
}

export const requestAbout = (
  sources: JavaSources,
  file: string,
  encoding: string,
  action: string,
): string =>
  [action, ...releaseOf(sources), 'set', ...wordsOfFile(sources, file, encoding, true)].join(' ');
