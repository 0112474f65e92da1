import type { Insight } from '../../language/index.js';
import { folderOf, groupBy, type Edge } from '../../model/index.js';

/** `packages` has the import path of each file that importers see. */
export function insightInto(
  packages: ReadonlyMap<string, string>,
  edges: readonly Edge[],
): Insight {
  const filesOf = groupBy(packages.keys(), (file) => packages.get(file)!);
  const pair = (source: string, target: string): string =>
    `${folderOf(source)}\0${folderOf(target)}`;
  const linked = new Set(edges.map(({ source, target }) => pair(source, target)));
  const embedded = new Set(edges.map(({ source, target }) => `${folderOf(source)}\0${target}`));
  return {
    moduleNames: (file) => (packages.has(file) ? [packages.get(file)!] : []),
    // A package of several files is no one node.
    moduleFile: (name) => (filesOf.get(name)?.length === 1 ? filesOf.get(name)![0] : undefined),
    kinship: {
      packages: (source, target) =>
        packages.has(target)
          ? linked.has(pair(source, target))
          : embedded.has(`${folderOf(source)}\0${target}`),
    },
  };
}
