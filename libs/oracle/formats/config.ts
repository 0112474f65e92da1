import * as z from 'zod';
import { pinSchema } from '../../files/index.js';
import { CONFIG_FILE, DEFAULTS_FILE } from '../../language/index.js';
import { languagePackagesField, perRegistry } from '../../language/registry/index.js';
import { closedObject } from '../../model/index.js';

export const nameField = z
  .string()
  .normalize('NFC')
  .regex(
    // The name is also a folder, and Nx reads a colon as the start of a target.
    /^(?!\.)[^/\\:*?"<>|\p{Cc}]+$/u,
    'must not be empty, start with a dot or hold any of / \\ : * ? " < > |.',
  )
  .optional()
  .describe('The project name. Default: the path without "fixtures/" and with "-" for "/".');

export const referencesField = z
  .boolean()
  .optional()
  .describe('Also says which definition each name means, and keeps expected.references.txt.');

/** The keys of a fixture's config that the defaults cannot give. */
const FIXTURE_SETTINGS = {
  source: pinSchema
    .optional()
    .describe('A repository whose files stand in for those of this folder. "fetch" gets it.'),
  name: nameField,
};

export const configFormat = perRegistry(({ settings }) => ({
  fileName: CONFIG_FILE,
  schema: closedObject({ ...settings, references: referencesField, ...FIXTURE_SETTINGS }).describe(
    'Makes its folder a fixture. Every key is optional.',
  ),
  whenEmpty: {},
}));

export const defaultsFormat = perRegistry(({ settings }) => ({
  fileName: DEFAULTS_FILE,
  schema: closedObject({
    ...settings,
    references: referencesField,
    languagePackages: languagePackagesField,
  }).describe('Config that every fixture of a workspace shares.'),
  whenEmpty: {},
}));
