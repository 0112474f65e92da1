// What a language package must export. Its code is not ours, so its types prove nothing.
import * as z from 'zod';
import { PACKAGE_NAME, packageVersion } from '../../files/index.js';
import {
  closedObject,
  commandField,
  environmentField,
  globField,
  messageOf,
  validate,
} from '../../model/index.js';
import { API_VERSION, COMMON_SETTINGS, LanguageError, type LanguageDefinition } from '../index.js';

const RESERVED_SETTINGS = [...Object.keys(COMMON_SETTINGS), 'name', 'source', 'languagePackages'];
// Edges and findings are marked with these words too.
const RESERVED_WORDS = ['manual', 'observed', 'optional', 'added', 'removed', 'phantom', 'missed'];

const word = z
  .string()
  .regex(/^[a-z][a-z0-9_-]*$/, 'must be made of small letters, digits, _ and -.')
  .refine((text) => !RESERVED_WORDS.includes(text), {
    error: ({ input }) => `"${String(input)}" is reserved. Choose another name.`,
  });
// These become parts of globs.
const fileNames = z.array(
  z.string().regex(/^[\w.+-]+$/, "must be a file's name, or its end, with no folder and no *."),
);
export const functionField = z.custom<(...args: never[]) => unknown>(
  (value) => typeof value === 'function',
  'expected a function.',
);

const isZodObject = (value: unknown): boolean =>
  (value as Partial<z.ZodObject> | null)?._zod?.def.type === 'object';

const settingsField = z
  .custom<z.ZodObject>(isZodObject, 'expected an object schema of zod 4, as z.object({…}) makes.')
  .superRefine(({ shape }, context) => {
    for (const key of Object.keys(shape).filter((one) => RESERVED_SETTINGS.includes(one)))
      context.addIssue(`every language has the setting "${key}" already. Choose another name.`);
  });

const presetField = closedObject({
  command: commandField,
  version: commandField.optional(),
  format: z.string().optional(),
  output: globField.optional(),
  env: environmentField.optional(),
  exitCodes: z.array(z.int()).min(1).optional(),
  portable: z.boolean().optional(),
});

const definitionSchema = closedObject({
  apiVersion: z.literal(API_VERSION),
  name: word,
  settings: settingsField.optional(),
  files: closedObject({
    extensions: fileNames.min(1),
    embedded: fileNames.optional(),
    unread: fileNames.optional(),
    manifests: fileNames.optional(),
    folderModules: fileNames.optional(),
    skipped: closedObject({
      folders: fileNames.optional(),
      caches: fileNames.optional(),
      markers: fileNames.optional(),
    }).optional(),
  }),
  provenances: z
    .array(closedObject({ name: word, relation: word, when: z.enum(['load', 'later', 'never']) }))
    .min(1)
    .refine(
      (all) => new Set(all.map(({ name }) => name)).size === all.length,
      'two have one name.',
    ),
  tolerances: z.array(word).optional(),
  placeholders: z
    .array(
      z.string().regex(/^[a-z][A-Za-z]*$/, 'must be made of letters, and start with a small one.'),
    )
    .optional(),
  presets: z.record(z.string(), presetField).optional(),
  codeFiles: z.array(z.string().min(1)).optional(),
  inputs: functionField.optional(),
  open: functionField,
  shrinking: closedObject({
    emptyBlock: z.string().optional(),
    controls: functionField.optional(),
    selfContained: functionField.optional(),
    fitConfig: functionField.optional(),
    toolchainSettings: z.array(z.string()).optional(),
  }).optional(),
});

/** As `validate`, for a value that a language package made. */
export function checkValue<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  label: string,
): z.output<Schema> {
  try {
    return validate(schema, value, () => label);
  } catch (error) {
    throw new LanguageError(messageOf(error));
  }
}

function refuseOtherVersion({ apiVersion }: { apiVersion?: unknown }, label: string): void {
  if (apiVersion === API_VERSION) return;
  const found =
    apiVersion === undefined ? 'no apiVersion' : `apiVersion ${JSON.stringify(apiVersion)}`;
  const isNewer = typeof apiVersion === 'number' && apiVersion > API_VERSION;
  throw new LanguageError(
    `${label}: it has ${found}, and ${PACKAGE_NAME} ${packageVersion()} supports apiVersion ${API_VERSION}. ${isNewer ? `Upgrade ${PACKAGE_NAME}, or use` : 'Use'} a version of the language that has "apiVersion: ${API_VERSION}".`,
  );
}

/** `label` names the package in an error. The version goes first, since another has other keys. */
export function checkDefinition(value: unknown, label: string): LanguageDefinition {
  if (typeof value !== 'object' || value === null)
    throw new LanguageError(
      `${label}: it exports no language. Write: export default defineLanguage({…})`,
    );
  refuseOtherVersion(value, label);
  checkValue(definitionSchema, value, label);
  return value as LanguageDefinition;
}
