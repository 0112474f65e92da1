// What a copy of a fixture needs, so that its configs still work there.
import { posix } from 'node:path';
import { folderOf, serializeJson } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { readConfigs } from './inputs.js';
import type { Project } from './projects.js';
import type { TypeScriptSources } from './settings.js';
import { pathFrom, Tree } from './tree.js';
import { folderOfPaths, shownOptions } from './undeclared.js';

/** Stands in for the links through which a config extends one of the fixture's own packages. */
export function linkedConfigs(sources: TypeScriptSources): Record<string, string> {
  const tree = new Tree(sources);
  const linked = [...(readConfigs(sources, tree)?.linked ?? [])].map(
    ([link, own]): [string, string] => [
      link,
      posix.basename(own) === 'package.json'
        ? (tree.read(own) ?? '')
        : JSON.stringify({ extends: pathFrom(folderOf(link), own) }),
    ],
  );
  return Object.fromEntries(linked);
}

/** The options with their paths from the config's folder, less those that leave the fixture. */
function portableOptions(path: string, { parsed }: Project, tree: Tree): Record<string, unknown> {
  const folder = folderOf(path);
  const isInside = (place: string): boolean =>
    tree.relative(place.replace(/\/$/, '')) !== undefined;
  const stays = (value: unknown): boolean =>
    typeof value !== 'string' || !value.startsWith('..') || isInside(posix.join(folder, value));
  // The compiler also lists what the options imply, which an older one might refuse.
  const kept = Object.entries(shownOptions(parsed, path, folder))
    .filter(([name, value]) => name in parsed.options && stays(value))
    .map(([name, value]): [string, unknown] => [
      name,
      Array.isArray(value) ? value.filter(stays) : value,
    ]);

  const { baseUrl } = parsed.options as { baseUrl?: string };
  const start = baseUrl && isInside(baseUrl) ? baseUrl : folder;
  const rebase = (target: string): string[] => {
    const place = /^([A-Za-z]:)?\//.test(target)
      ? target
      : posix.join(baseUrl ?? folderOfPaths(parsed) ?? folder, target);
    return isInside(place) ? [pathFrom(start, place)] : [];
  };
  const aliases = Object.entries(parsed.options.paths ?? {})
    .map(([alias, targets]) => [alias, targets.flatMap(rebase)] as const)
    .filter(([, targets]) => targets.length > 0);
  return {
    ...Object.fromEntries(kept),
    paths: aliases.length > 0 ? Object.fromEntries(aliases) : undefined,
  };
}

/** Each config that extends one from outside the sources, with all that it inherits written out. */
export function flattenConfigs(sources: TypeScriptSources): Map<string, string> {
  const tree = new Tree(sources);
  const isOutside = (path: string): boolean =>
    !tree.has(path) && tree.findConfig(path) !== undefined;
  const flat = (readConfigs(sources, tree)?.loaded() ?? [])
    .filter(([, { extended }]) => extended.some(isOutside))
    .map(([path, project]): [string, string] => {
      const own = loadCompiler().parseConfigFileTextToJson(path, tree.readConfig(path)!)
        .config as object;
      const compilerOptions = portableOptions(path, project, tree);
      return [tree.relative(path)!, serializeJson({ ...own, extends: undefined, compilerOptions })];
    });
  return new Map(flat);
}
