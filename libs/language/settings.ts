import * as z from 'zod';
import { DEFAULT_MOST_FILES } from '../files/index.js';
import {
  closedObject,
  environmentField,
  globField,
  schemaField,
  timeoutField,
  validate,
} from '../model/index.js';
import type { Language } from './language.js';
import { settingFile, type Config, type Limits, type Sources } from './sources.js';

export const DEFAULT_LIMITS: Limits = {
  sourceBytes: 32 * 1024 * 1024,
  files: DEFAULT_MOST_FILES,
  timeoutSeconds: 120,
};

const limitsSchema = closedObject({
  sourceBytes: z.int().positive().optional().describe('The largest source file. Default: 32 MiB.'),
  files: z.int().positive().optional().describe('The most files of any kind. Default: 500,000.'),
  timeoutSeconds: timeoutField.describe(
    'How long the toolchain may take to start, or on one file. Default: 120.',
  ),
});

/** The settings that every language has, and that a workspace can give defaults for. */
export const COMMON_SETTINGS = {
  $schema: schemaField,
  language: z
    .string()
    .optional()
    .describe('The language of the sources. Default: the one that has the most files.'),
  include: z
    .array(globField)
    .optional()
    .describe('Globs or folders. Only source files that match are nodes. Default: all.'),
  exclude: z
    .array(globField)
    .optional()
    .describe('Globs or folders. A file that matches is not a node, but its name still resolves.'),
  allowUnparsed: z
    .array(globField)
    .optional()
    .describe('Globs or folders. A file that matches and does not parse gives only a diagnostic.'),
  allowUnread: z
    .union([z.boolean(), z.array(globField)], 'expected a list of globs, or true for all.')
    .optional()
    .describe('Accepts blind spots: by globs of their files, or by the names that are not found.'),
  embeddedSources: z
    .boolean()
    .optional()
    .describe(
      'Files that hold code among other things, such as components and notebooks, are nodes.',
    ),
  env: environmentField.optional().describe("Variables for starting the language's toolchain."),
  limits: limitsSchema.optional().describe('Raises or lowers the limits on size and time.'),
};

export const settingsOf = ({ settings }: Pick<Language, 'settings'>): Record<string, z.ZodType> =>
  settings.shape as Record<string, z.ZodType>;

/** The part of a config that is a language's own. */
export function ownSettings(language: Pick<Language, 'settings'>, config: object): Config {
  const entries = Object.entries(config).filter(([key]) =>
    Object.hasOwn(settingsOf(language), key),
  );
  return Object.fromEntries(entries);
}

/** Checks a language's settings as a whole, and fills in their defaults. */
export function completeConfig(
  language: Language,
  fixture: Pick<Sources, 'root' | 'workspaceRoot' | 'inherited' | 'config'>,
): Config {
  const { config } = fixture;
  const own = validate(language.settings as z.ZodObject, ownSettings(language, config), ([key]) =>
    settingFile(fixture, String(key)),
  );
  return { ...config, ...own };
}
