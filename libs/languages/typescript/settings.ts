import * as z from 'zod';
import type { Sources } from '../../language/index.js';
import { pathField } from '../../model/index.js';

export const settings = z.object({
  tsconfig: pathField
    .optional()
    .describe("TypeScript: one config for every file. Default: each file's nearest."),
});

export type TypeScriptSettings = z.output<typeof settings>;
export type TypeScriptSources = Sources<TypeScriptSettings>;
