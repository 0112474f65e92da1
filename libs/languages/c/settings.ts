import * as z from 'zod';
import type { Sources } from '../../language/index.js';
import { compareText, pathField } from '../../model/index.js';

const MACRO = /^[A-Za-z_$][\w$]*(\([\w$, .]*\))?/;

export const settings = z.object({
  includePaths: z
    .array(pathField)
    .optional()
    .describe('C and C++: the folders in which headers are looked for, in order, as with -I.'),
  defines: z
    .union(
      [
        z.array(z.string().regex(RegExp(`${MACRO.source}(=.*)?$`), 'must be NAME or NAME=VALUE.')),
        z.record(z.string().regex(RegExp(`${MACRO.source}$`)), z.union([z.string(), z.number()])),
      ],
      'expected a list such as ["DEBUG", "LEVEL=2"].',
    )
    .optional()
    .describe('C and C++: the macros that are set, as with -D, such as ["DEBUG", "LEVEL=2"].'),
  standard: z
    .string()
    .regex(/^(c|gnu)(\+\+)?\d\w$/, 'must be a standard such as "c11" or "gnu++17".')
    .optional()
    .describe('C and C++: the standard, as with -std. Default: gnu17 and gnu++20.'),
  target: z
    .string()
    .regex(/^[\w.]+(-[\w.]+)+$/, 'must be a triple, such as "aarch64-unknown-linux-gnu".')
    .optional()
    .describe('C and C++: the platform. Default: x86_64-unknown-linux-gnu, on any machine.'),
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

export const targetOf = ({ target }: CSettings): string => target ?? 'x86_64-unknown-linux-gnu';

export const definesOf = ({ defines = [] }: CSettings): string[] =>
  Array.isArray(defines)
    ? defines
    : Object.entries(defines)
        .map(([name, value]) => `${name}=${value}`)
        .sort(compareText);

export function standardOf({ standard }: CSettings, isCpp: boolean): string {
  if (standard?.includes('++') === isCpp) return standard;
  return isCpp ? 'gnu++20' : 'gnu17';
}
