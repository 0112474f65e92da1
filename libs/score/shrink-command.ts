// The command that shrinks one finding.
import { posix } from 'node:path';
import { digestValue, isWithin, relativePath, type FixtureLocation } from '../files/index.js';
import { shortNameOf, type Language } from '../language/index.js';
import { groupBy, shellWord, type Pair, type Written } from '../model/index.js';
import { shrinkLine, toSlug, type ShrinkPlan } from './shrink-line.js';

const FINDINGS = 'fixtures/findings';

export interface Shrinkable {
  tool: string;
  /** The fixture's folder, from the workspace root. */
  path: string;
  language: Language;
}

/** A fixture's folder as an argument of a command that runs at the workspace root. */
export const pathOfFixture = ({ root, workspaceRoot }: FixtureLocation): string =>
  isWithin(workspaceRoot, root)
    ? relativePath(workspaceRoot, root).replace(/^-/, './-') || '.'
    : root;

const filesOf = (finding: Pair | Written): string[] =>
  'source' in finding ? [finding.source, finding.target] : [finding.file];

/** The new fixture is outside this one, and no other finding has its folder. */
export function planShrink({ tool, path, language }: Shrinkable, files: string[]): ShrinkPlan {
  const holdsFindings = ['.', 'fixtures', FINDINGS].includes(path);
  return {
    tool,
    path,
    folder: holdsFindings ? posix.join(path, '../shrunk') : FINDINGS,
    stems: files.map((file) => shortNameOf(language.files, file)),
    digest: digestValue([tool, path, files]).slice(0, 6),
  };
}

export const shrinkCommand = (shrinkable: Shrinkable, finding: Pair | Written): string =>
  shrinkLine(planShrink(shrinkable, filesOf(finding)), finding);

/** Words for a folder's name. Findings in files of one name get the same. */
export const slugOf = (tool: string, { files }: Language, finding: Pair | Written): string =>
  toSlug({ tool, stems: filesOf(finding).map((file) => shortNameOf(files, file)) }, finding);

/** For the edges of one score. As released, a folder has a digest only if its words are shared. */
export function shrinkCommandsAmong(
  shrinkable: Shrinkable,
  pairs: readonly Pair[],
): (pair: Pair) => string {
  // Some disks ignore case.
  const keyOf = (pair: Pair): string =>
    slugOf(shrinkable.tool, shrinkable.language, pair).toLowerCase();
  const alike = groupBy(pairs, keyOf);
  return (pair) => {
    const plan = planShrink(shrinkable, filesOf(pair));
    const isShared = alike.get(keyOf(pair))!.length > 1;
    return shrinkLine(isShared ? plan : { ...plan, digest: undefined }, pair);
  };
}

/** Takes a `shrinkLine` apart again. `which` stays quoted, and `out` never holds a quote. */
export function splitShrinkLine(
  line: string,
  path: string,
): { which: string; out: string } | undefined {
  const start = `fixture-oracle shrink ${shellWord(path)} `;
  const [, which, out] = /^(.*) --out '?([^' ]+)'?$/s.exec(line.slice(start.length)) ?? [];
  return line.startsWith(start) && which && out ? { which, out } : undefined;
}
