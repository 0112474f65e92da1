// What a fixture's files say about its toolchain. Reading them starts no process.
import { join, resolve } from 'node:path';
import { foldersUpward, readTextFile } from '../../files/index.js';
import type { LanguageInputs, Sources } from '../index.js';

/** The places where users choose a language's toolchain. */
export interface ToolchainPlaces {
  /** The key of the config. Its value is a path, a command or a version. */
  setting: string;
  /** By its name, each file that can hold a version, with a pattern whose first group is that. */
  versionFiles: Readonly<Record<string, RegExp>>;
}

export interface Hints {
  /** A path in it is absolute. */
  configured?: string;
  pinned?: { version: string; path: string };
}

/** A request for a toolchain, with a path made absolute. */
export const resolveRequest = (request: string, base: string): string =>
  /[/\\]|^\./.test(request) ? resolve(base, request.replaceAll('\\', '/')) : request;

/** The number in an entry such as `17`, `go1.22.3` or `temurin-21.0.2+13`. `system` has none. */
export const versionIn = (entry: string): string | undefined =>
  /(?:^[a-z]*|-)(\d+(?:\.\d+)*)(?![\d.]*-\d)/i.exec(entry)?.[1];

/** The nearest version file that names this toolchain, and every place that was looked at. */
function findPin(
  { root, workspaceRoot }: Sources,
  { versionFiles }: ToolchainPlaces,
): Pick<Hints, 'pinned'> & { places: string[] } {
  const places: string[] = [];
  for (const folder of foldersUpward(root, workspaceRoot)) {
    for (const [name, pattern] of Object.entries(versionFiles)) {
      const path = join(folder, name);
      places.push(path);
      const entry = pattern.exec((readTextFile(path) ?? '').replace(/#.*/g, ''))?.[1];
      if (entry === undefined) continue;
      const version = versionIn(entry);
      return { pinned: version === undefined ? undefined : { version, path }, places };
    }
  }
  return { places };
}

export function readHints(sources: Sources, where: ToolchainPlaces): Hints & { places: string[] } {
  const { config, root, workspaceRoot, inherited } = sources;
  const request = (config as Record<string, string | undefined>)[where.setting];
  if (request === undefined) return findPin(sources, where);
  const base = inherited.has(where.setting) ? workspaceRoot : root;
  return { configured: resolveRequest(request, base), places: [] };
}

/** The part of a language's `inputs` that is about its toolchain. */
export function toolchainInputs(sources: Sources, where: ToolchainPlaces): LanguageInputs {
  const { configured, pinned, places } = readHints(sources, where);
  return {
    choice: { configured, version: pinned?.version, env: sources.config.env },
    choiceFiles: places,
  };
}
