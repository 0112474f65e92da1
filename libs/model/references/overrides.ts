import { groupBy } from '../collections.js';
import { didYouMean } from '../validate.js';
import { isResolved, type Answer, type Definition, type NameIndex, type Use } from './names.js';

/** Every use of a name in one function, class or top level. */
export interface NameEntry {
  file: string;
  container?: string | null;
  name: string;
  note?: string;
}

export interface ReferenceOverrides {
  manualReferences?: readonly (NameEntry & { target: string })[];
  suppressedReferences?: readonly NameEntry[];
}

const SUPPRESSED: Answer = { reason: 'suppressed' };

export const nameEntryKey = ({ file, container, name }: NameEntry): string =>
  [file, container, name].join('\0');

const describeEntry = ({ file, container, name }: NameEntry): string =>
  `"${name}" in ${container ? `${file}#${container}` : file}`;

/**
 * Changes the answers in place, and says which entries did nothing. A manual reference never
 * replaces the compiler's, unless that is suppressed.
 */
export function overrideReferences(
  { files }: NameIndex,
  { manualReferences = [], suppressedReferences = [] }: ReferenceOverrides,
): string[] {
  const byFile = new Map(files.map((names) => [names.file, names]));
  const problems: string[] = [];
  const usesOf = (entry: NameEntry, what: string): Use[] => {
    const { file, container = null, name } = entry;
    const namesakes = byFile.get(file)?.uses.filter((use) => use.name === name);
    const uses = namesakes?.filter((use) => use.container === (container || null)) ?? [];
    const [near] = namesakes ?? [];
    const why = !namesakes
      ? `the names of ${file} are not read`
      : near
        ? `that name is used ${near.container ? `in "${near.container}"` : 'at the top level'}`
        : 'the file uses no such name';
    if (uses.length === 0) problems.push(`${what} ${describeEntry(entry)} matches nothing: ${why}`);
    return uses;
  };
  const definitionsNear = (id: string): Definition[] =>
    files.filter(({ file }) => `${id}#`.startsWith(`${file}#`)).flatMap((one) => one.definitions);

  for (const entry of suppressedReferences)
    for (const use of usesOf(entry, 'the suppression of')) use.answer = SUPPRESSED;

  for (const entries of groupBy(manualReferences, nameEntryKey).values()) {
    const what = `the manual reference ${describeEntry(entries[0]!)}`;
    const targets = [...new Set(entries.map(({ target }) => target))].sort().flatMap((target) => {
      const near = definitionsNear(target);
      const found = near.filter(({ id }) => id === target);
      const ids = near.map(({ id }) => id);
      if (found.length === 0)
        problems.push(
          `${what} is left out: no definition has the id "${target}".${didYouMean(target, ids)}`,
        );
      return found;
    });
    const uses = usesOf(entries[0]!, 'the manual reference');
    const open = uses.filter(({ answer }) => !isResolved(answer));
    if (open.length === 0 && uses.length > 0)
      problems.push(
        `${what} changes nothing: the oracle resolves that name, unless you suppress it`,
      );
    for (const use of targets.length > 0 ? open : [])
      use.answer = { targets, via: [], basis: 'manual' };
  }
  return problems;
}
