import type { Insight } from '../../language/index.js';
import { folderOf, remember } from '../../model/index.js';
import type { ExportIndex } from './exports.js';
import type { Import } from './imports.js';

const stemOf = (file: string): string => file.replace(/(\.d)?\.[cm]?[jt]sx?$/, '');

export function insightInto(
  nodes: readonly string[],
  index: ExportIndex,
  importsOf: (file: string) => readonly Import[],
): Insight {
  /** Adds the file behind a specifier, and those that it takes `name` from. No name means all. */
  function follow(
    file: string,
    specifier: string,
    name: string | undefined,
    seen: Set<string>,
  ): void {
    const target = index.targetOf(file, specifier);
    if (target === undefined || seen.has(`${target}\0${name}`)) return;
    seen.add(`${target}\0${name}`);
    const { origins = new Map<string, never>(), named, stars = [] } = index.exportsOf(target) ?? {};
    for (const [exported, origin] of origins) {
      if (name === undefined || name === exported)
        follow(target, origin.specifier, origin.name, seen);
    }
    if (name !== undefined && named?.has(name)) return;
    for (const star of stars) follow(target, star.specifier, name, seen);
  }

  const reached = new Map<string, Set<string>>();
  const reachedFrom = (source: string): Set<string> =>
    remember(reached, source, () => {
      const seen = new Set<string>();
      for (const { specifier, names = [undefined] } of importsOf(source)) {
        if (specifier) for (const name of names) follow(source, specifier, name, seen);
      }
      return new Set([...seen].map((key) => key.split('\0')[0]!));
    });

  return {
    moduleNames: (file) => [stemOf(file)],
    moduleFile: (name) =>
      [name, `${name}/index`].flatMap((stem) => nodes.filter((file) => stemOf(file) === stem))[0],
    kinship: {
      reexports: (source, target) => reachedFrom(source).has(target),
      ancestors: (_, target, trueTargets) =>
        /(^|\/)index$/.test(stemOf(target)) &&
        trueTargets.some((file) => file.startsWith(folderOf(target))),
      stubs: (source, target, trueTargets) =>
        [source, ...trueTargets].some((file) => stemOf(file) === stemOf(target)),
    },
  };
}
