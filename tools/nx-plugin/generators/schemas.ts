import * as z from 'zod';

export const initOptions = z
  .object({})
  .describe('Registers the plugin, ignores .oracle/, and sets what "nx affected" needs.');

export const fixtureOptions = z
  .object({
    directory: z
      .string()
      .meta({ $default: { $source: 'argv', index: 0 } })
      .describe('The folder, from the workspace root.'),
    language: z.string().optional().describe('The language, if it cannot be detected.'),
    keepManual: z
      .boolean()
      .optional()
      .describe('Make overrides of expected edges that the oracle cannot derive.'),
  })
  .describe('Makes a folder a fixture.');

/** Each generator by name. Its code is `generators/<name>.ts`. */
export const GENERATORS = { init: initOptions, fixture: fixtureOptions };
