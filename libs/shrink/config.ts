// The config of a shrunk fixture.
import type * as z from 'zod';
import {
  COMMON_SETTINGS,
  completeConfig,
  hasExtension,
  ownSettings,
  settingsOf,
  sourceEndings,
  unparsedFilesOf,
  type Config,
} from '../language/index.js';
import { withLanguages } from '../language/registry/index.js';
import type { Graph } from '../model/index.js';
import { referencesField } from '../oracle/formats/index.js';
import { readDefaults, type Subject } from '../oracle/index.js';

/** For each default that would change the answers, the value that undoes it, if its key takes one. */
async function undoDefaults({ language }: Subject, workspaceRoot: string): Promise<Config> {
  const defaults = await withLanguages(workspaceRoot, (registry) =>
    readDefaults(registry, workspaceRoot),
  );
  const schemas: Record<string, z.ZodType> = {
    ...COMMON_SETTINGS,
    references: referencesField,
    ...settingsOf(language),
  };
  const entries = Object.entries(defaults).flatMap(([key, value]): [string, unknown][] => {
    const nothing = Array.isArray(value) ? [] : value === true ? false : undefined;
    return nothing !== undefined && schemas[key]?.safeParse(nothing).success
      ? [[key, nothing]]
      : [];
  });
  return Object.fromEntries(entries);
}

/** The settings that choose the toolchain, as the corpus has them. */
function toolchainOf({ language, config }: Subject): [string, unknown][] {
  return (language.shrinking?.toolchainSettings ?? []).map((key) => [key, config[key]]);
}

/** A path would mean something else from the new folder. */
const isPath = (value: unknown): boolean => typeof value === 'string' && /[/\\]|^\./.test(value);

/** A config that selects just the nodes that are left, whatever the workspace's defaults say. */
export async function fitConfig(
  core: Subject,
  graph: Graph,
  workspaceRoot: string,
): Promise<Config> {
  const { language, listing } = core;
  const orNone = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined);
  const own: Config = {
    ...(language.shrinking?.fitConfig?.(core) ?? ownSettings(language, core.config)),
    exclude: orNone(
      listing.files.filter(
        (file) => hasExtension(file, sourceEndings(core)) && !graph.files.includes(file),
      ),
    ),
    embeddedSources: core.config.embeddedSources,
    allowUnparsed: orNone(unparsedFilesOf(graph)),
    ...Object.fromEntries(
      toolchainOf(core).map(([key, value]) => [key, isPath(value) ? undefined : value]),
    ),
  };
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return {
    language: language.name,
    ...(await undoDefaults(core, workspaceRoot)),
    ...Object.fromEntries(given),
  };
}

/** A new config as a candidate runs with it: still on the corpus's toolchain. */
export function withToolchainOf(corpus: Subject, fitted: Config): Config {
  const { env, source } = corpus.config;
  const config = { ...fitted, ...Object.fromEntries(toolchainOf(corpus)), env, source };
  return completeConfig(corpus.language, { ...corpus, config });
}
