// Names call sites and their targets with no line numbers, so that code can move.
import { digestBytes } from '../files/index.js';
import { languageWith } from '../language/registry/index.js';
import { groupBy, type Definition, type FileNames, type Use } from '../model/index.js';
import type { Subject } from './subject.js';

export interface TextReader {
  readText(subject: Subject, file: string): Promise<string>;
}

const CALLABLE_KINDS = ['function', 'method', 'class'];

const describeUse = ({ container, name }: Use): string =>
  container === null ? name : `${container}: ${name}`;

/** What `describeUse` gave for a site, from its key. */
export const describeSiteKey = (key: string): string => key.replace(/ \w{8}( \d+\/\d+)?$/, '');

/** Twins are numbered, since with more or fewer of them nothing says which one is which. */
function numberTwins<Item>(
  items: readonly Item[],
  stemOf: (item: Item) => string,
): Map<string, Item> {
  const keyed = new Map<string, Item>();
  for (const [stem, twins] of groupBy(items, stemOf)) {
    for (const [index, item] of twins.entries())
      keyed.set(twins.length > 1 ? `${stem} ${index + 1}/${twins.length}` : stem, item);
  }
  return keyed;
}

/** A file's calls by their keys. A key changes with the statement, and with the container. */
export async function keyedSites(
  reader: TextReader,
  subject: Subject,
  { file, uses }: FileNames,
): Promise<Map<string, Use>> {
  const lines = languageWith('scenarios').scenarios.logicalLines(
    await reader.readText(subject, file),
  );
  let at = 0;
  return numberTwins(
    uses.filter(({ role }) => role === 'call'),
    (use) => {
      while ((lines[at + 1]?.line ?? Infinity) <= use.line) at += 1;
      return `${describeUse(use)} ${digestBytes(lines[at]?.code ?? '').slice(0, 8)}`;
    },
  );
}

/** What can be called in a file, by its key: for all but namesakes, its id. */
export const keyedTargets = ({ file, definitions }: FileNames): Map<string, Definition> =>
  numberTwins(
    definitions.filter(({ kind }) => CALLABLE_KINDS.includes(kind)),
    ({ name }) => `${file}#${name}`,
  );

export const fileOfTargetKey = (key: string): string => key.slice(0, key.lastIndexOf('#'));
