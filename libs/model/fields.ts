import * as z from 'zod';
import { leavesFolder, normalizePath } from './paths.js';

const leavesMessage = ({ input }: { input: unknown }): string =>
  `"${String(input)}" leaves the fixture. Give a path inside it, relative to its folder.`;

export const schemaField = z.string().optional().describe('The JSON Schema, for editors.');

export const pathField = z
  .string()
  .min(1)
  .overwrite(normalizePath)
  .refine((path) => !leavesFolder(path), { error: leavesMessage });

const normalizeGlob = (glob: string): string =>
  glob.startsWith('!') ? `!${normalizePath(glob.slice(1))}` : normalizePath(glob);

export const globField = z
  .string()
  .min(1)
  .overwrite(normalizeGlob)
  .refine((glob) => !leavesFolder(glob.replace(/^!/, '')), { error: leavesMessage });

export const environmentField = z.record(
  z.string().regex(/^[^=\0]+$/),
  z.string().regex(/^[^\0]*$/, 'must not hold a null character.'),
);

export const recordFields = {
  source: pathField.describe('The file that depends on the other, relative to the fixture.'),
  target: pathField.describe('The file that it depends on, relative to the fixture.'),
  relation: z
    .string()
    .min(1)
    .describe('"imports", "uses" for types alone, or a word of your own such as "reads".'),
};

const place = { cell: z.int().min(1).optional(), line: z.int().min(1) };
const mark = z.literal(true).optional();

export const siteSchema = z.object({
  ...place,
  container: z.string().nullable(),
  provenance: z.string(),
  observed: mark,
  optional: mark,
});

export const diagnosticSchema = z.object({
  kind: z.string().min(1),
  file: z.string(),
  ...place,
  message: z.string(),
});

export const blindSpotSchema = diagnosticSchema.extend({
  name: z.string().optional(),
  sources: z.array(z.string().min(1)).optional(),
  targets: z.array(z.string().min(1)).optional(),
  provenance: z.string().optional(),
  optional: mark,
});

export const commandField = z
  .array(z.string().regex(/^[^\0]*$/, 'must not hold a null character.'), {
    error: ({ input }) =>
      typeof input === 'string'
        ? 'expected a list such as ["node", "tool.js"], since no shell reads it.'
        : undefined,
  })
  .min(1);

export const timeoutField = z.number().positive('must be above 0.').max(2_000_000).optional();
