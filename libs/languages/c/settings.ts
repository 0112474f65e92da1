import * as z from 'zod';
import { definesField, targetField } from '../../language/bridge/index.js';
import type { Sources } from '../../language/index.js';
import { pathField } from '../../model/index.js';

export const settings = z.object({
  includePaths: z
    .array(pathField)
    .optional()
    .describe('C and C++: the folders in which headers are looked for, in order, as with -I.'),
  defines: definesField,
  standard: z
    .string()
    .regex(/^(c|gnu)(\+\+)?\d\w$/, 'must be a standard such as "c11" or "gnu++17".')
    .optional()
    .describe('C and C++: the standard, as with -std. Default: gnu17 and gnu++20.'),
  target: targetField,
  compileCommands: pathField
    .optional()
    .describe('C and C++: the compile_commands.json. Default: the one at the top, or in build.'),
  clang: z
    .string()
    .min(1)
    .optional()
    .describe('C and C++: a path, a command or a version such as "19". It never falls back.'),
});

export type CSettings = z.output<typeof settings>;
export type CSources = Sources<CSettings>;

export function standardOf({ standard }: CSettings, isCpp: boolean): string {
  if (standard?.includes('++') === isCpp) return standard;
  return isCpp ? 'gnu++20' : 'gnu17';
}
