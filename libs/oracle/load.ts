import { join } from 'node:path';
import {
  displayPath,
  findWorkspaceRoot,
  parseJsonText,
  parseJsonTree,
  readJsonFile,
  readTextFile,
  resolveFolder,
  type FixtureLocation,
} from '../files/index.js';
import {
  CONFIG_FILE,
  DEFAULT_LIMITS,
  DEFAULTS_FILE,
  settingFile,
  type Config,
  type KnownLanguage,
  type Sources,
} from '../language/index.js';
import { openRegistry, withLanguages, type Registry } from '../language/registry/index.js';
import type { EdgeRecord, ReviewedLine } from '../model/index.js';
import {
  configFormat,
  defaultsFormat,
  EXPECTED,
  EXPECTED_REFERENCES,
  OVERRIDES,
  parseReviewed,
} from './formats/index.js';
import { locateFixture } from './names.js';
import type { Overrides } from './overrides.js';

/** A fixture with its config. What is in it has not been looked at. */
export interface Fixture extends FixtureLocation, Pick<Sources, 'inherited' | 'limits'> {
  config: Config;
  /** The language that the config names, or else all that it could be. */
  languages: readonly KnownLanguage[];
}

/** Any folder as a fixture, with or without a config. */
export function locateFolder(folder: string): FixtureLocation {
  const root = resolveFolder(folder);
  return locateFixture(root, findWorkspaceRoot(root));
}

export function readDefaults(
  registry: Registry,
  workspaceRoot: string,
): Config & { languagePackages?: string[] } {
  return readJsonFile(defaultsFormat(registry), join(workspaceRoot, DEFAULTS_FILE)) ?? {};
}

function readFixture(
  registry: Registry,
  location: FixtureLocation,
  settings: Config,
): Fixture & { languagePackages: string[] } {
  const { languagePackages = [], ...defaults } = readDefaults(registry, location.workspaceRoot);
  const stored = readJsonFile(configFormat(registry), join(location.root, CONFIG_FILE)) ?? {};
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const own: Config = { ...stored, ...Object.fromEntries(given) };
  const fixture = {
    ...location,
    config: { ...defaults, ...own, env: { ...defaults.env, ...stored.env, ...settings.env } },
    inherited: new Set(Object.keys(defaults).filter((key) => !(key in own))),
    limits: { ...DEFAULT_LIMITS, ...defaults.limits, ...stored.limits, ...settings.limits },
  };
  const { language } = fixture.config;
  const languages =
    language === undefined
      ? registry.languages
      : [registry.find(language, settingFile(fixture, 'language'))];
  return { ...fixture, languages, languagePackages };
}

/** `settings` win over the fixture's config, which wins over the defaults. */
export async function loadFixture(
  location: FixtureLocation,
  settings: Config = {},
): Promise<Fixture> {
  const { workspaceRoot } = location;
  const read = (registry: Registry): ReturnType<typeof readFixture> =>
    readFixture(registry, location, settings);
  const fixture = await withLanguages(workspaceRoot, read);
  const { config, languagePackages } = fixture;
  const couldBeAnother = config.language === undefined && languagePackages.length > 0;
  return couldBeAnother ? read(await openRegistry(workspaceRoot, languagePackages)) : fixture;
}

export function readOverrides({ root }: FixtureLocation): Overrides {
  const path = join(root, OVERRIDES.fileName);
  const [text, label] = [readTextFile(path), displayPath(path)];
  if (text === undefined) return {};
  const overrides = parseJsonText(OVERRIDES, text, label);
  const isBlank = Object.keys(overrides).length === 0 && !parseJsonTree(text, label);
  return isBlank ? { isBlank } : overrides;
}

export function readExpected({ root }: FixtureLocation): EdgeRecord[] | undefined {
  return readJsonFile(EXPECTED, join(root, EXPECTED.fileName));
}

export function readExpectedReferences({ root }: FixtureLocation): ReviewedLine[] | undefined {
  const path = join(root, EXPECTED_REFERENCES);
  const text = readTextFile(path);
  return text === undefined ? undefined : parseReviewed(text, displayPath(path));
}
