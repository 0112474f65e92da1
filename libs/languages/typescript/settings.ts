import * as z from 'zod';
import type { Sources } from '../../language/index.js';
import { pathField } from '../../model/index.js';

export const settings = z.object({
  tsconfig: pathField
    .optional()
    .describe("TypeScript: one config for every file. Default: each file's nearest."),
  aliases: z
    .record(
      z.string().min(1),
      z.union([pathField, z.array(pathField).min(1)], 'expected a path in the fixture, or a list.'),
    )
    .optional()
    .describe('TypeScript: names that a bundler maps, each with the file or folder that it means.'),
  assets: z
    .boolean()
    .optional()
    .describe('TypeScript: imported style sheets, images and the like are nodes.'),
});

export type TypeScriptSettings = z.output<typeof settings>;
export type TypeScriptSources = Sources<TypeScriptSettings>;
