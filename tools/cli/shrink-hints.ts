import { join } from 'node:path';
import { relativePath, type FixtureLocation } from '../../libs/files/index.js';
import { pathWord } from '../../libs/model/index.js';
import { pathOfFixture, splitShrinkLine, type Score } from '../../libs/score/index.js';
import { canTakeFixture, freeFolder, hint } from './hints.js';
import type { CommonOptions } from './options.js';

/**
 * A stored shrink command starts at the workspace root, and knows only its own score. This makes
 * each start here, with a folder that no other finding and no earlier run has.
 */
export function localizeShrinkCommands(
  scores: readonly Score[],
  locations: readonly FixtureLocation[],
  options: CommonOptions & { format: string },
): void {
  const byName = new Map(locations.map((one) => [one.name, one]));
  // The finding that has each folder. Some disks ignore case.
  const taken = new Map<string, string>();
  const isJson = options.json ?? options.format === 'json';
  // As released, JSON gives one finding one folder: in each fixture, and also once it is shrunk.
  const isFreeFor =
    (which: string) =>
    (path: string): boolean => {
      const owner = taken.get(path.toLowerCase());
      return isJson ? (owner ?? which) === which : !owner && canTakeFixture(path);
    };
  const fromHere = (path: string): string => relativePath(process.cwd(), path) || '.';
  for (const { fixture, findings, references } of scores) {
    const location = byName.get(fixture)!;
    const stored = pathOfFixture(location);
    const corpus = location.workspaceRoot === process.cwd() ? stored : fromHere(location.root);
    for (const one of [
      ...findings,
      ...(references?.groups.flatMap(({ examples }) => examples) ?? []),
    ]) {
      const parts = one.shrink && splitShrinkLine(one.shrink, stored);
      if (!parts) continue;
      const out = freeFolder(
        fromHere(join(location.workspaceRoot, parts.out)),
        isFreeFor(parts.which),
      );
      taken.set(out.toLowerCase(), parts.which);
      one.shrink = hint(
        `shrink ${pathWord(corpus)} ${parts.which} --out ${pathWord(out)}`,
        options,
      );
    }
  }
}
