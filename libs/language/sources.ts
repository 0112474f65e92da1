import { join } from 'node:path';
import { displayPath, type FixtureLocation, type Listing, type Pin } from '../files/index.js';
import { InputError } from '../model/index.js';
import type { Caller } from '../process/index.js';

export interface Limits {
  sourceBytes: number;
  files: number;
  timeoutSeconds: number;
}

/** The settings that every language has. */
export interface CommonConfig {
  language?: string;
  include?: string[];
  exclude?: string[];
  allowUnparsed?: string[];
  allowUnread?: boolean | string[];
  embeddedSources?: boolean;
  references?: boolean;
  env?: Record<string, string>;
  limits?: Partial<Limits>;
  source?: Pin;
}

/** With the settings of any languages. */
export type Config = CommonConfig & Record<string, unknown>;

/** A fixture, as its language is shown it. */
export interface Sources<Settings = object> extends FixtureLocation {
  /** The fixture's own config over the workspace's defaults. */
  config: CommonConfig & Settings;
  /** The keys of `config` that came from the defaults. */
  inherited: ReadonlySet<string>;
  limits: Limits;
  /** The fixture's own folder, the checkout of its pinned source, or a scratch copy of either. */
  sourceRoot: string;
  /** What is in `sourceRoot`, without the files that hold the answers, such as `expected.json`. */
  listing: Listing;
  /** Only some of the fixture's files are here, as while it is shrunk. */
  isPartial?: boolean;
  caller: Caller;
}

export const CONFIG_FILE = 'oracle.config.json';
export const DEFAULTS_FILE = 'oracle.defaults.json';

/** The file that a setting was written in, for a message about it. */
export function settingFile(
  { root, workspaceRoot, inherited }: Pick<Sources, 'root' | 'workspaceRoot' | 'inherited'>,
  key: string,
): string {
  return displayPath(
    inherited.has(key) ? join(workspaceRoot, DEFAULTS_FILE) : join(root, CONFIG_FILE),
  );
}

/**
 * Throws for a setting that names something which the fixture lacks, since that is most likely a
 * typing mistake that would lose edges. The shared defaults may name what only some fixtures have,
 * and a part of a fixture may lack anything, so there it does nothing.
 */
export function refuseIdleSetting(sources: Sources, key: string, problem: () => string): void {
  if (sources.isPartial || sources.inherited.has(key)) return;
  throw new InputError(`${settingFile(sources, key)}: ${key}: ${problem()}`);
}
