// The settings that several languages have. A config has one schema for each key.
import * as z from 'zod';
import { compareText } from '../../model/index.js';

const MACRO = /^[A-Za-z_$][\w$]*(\([\w$, .]*\))?/;

export const definesField = z
  .union(
    [
      z.array(z.string().regex(RegExp(`${MACRO.source}(=.*)?$`), 'must be NAME or NAME=VALUE.')),
      z.record(z.string().regex(RegExp(`${MACRO.source}$`)), z.union([z.string(), z.number()])),
    ],
    'expected a list such as ["DEBUG", "LEVEL=2"].',
  )
  .optional()
  .describe('C, C++ and C#: the macros or symbols that are set, such as ["DEBUG", "LEVEL=2"].');

/** Each as `NAME` or `NAME=VALUE`. */
export const definesOf = ({
  defines = [],
}: {
  defines?: z.output<typeof definesField>;
}): string[] =>
  Array.isArray(defines)
    ? defines
    : Object.entries(defines)
        .map(([name, value]) => `${name}=${value}`)
        .sort(compareText);

export const targetField = z
  .string()
  .regex(/^[\w.]+(-[\w.]+)+$/, 'must be a triple, such as "aarch64-unknown-linux-gnu".')
  .optional()
  .describe('C, C++ and Rust: the platform. Default: x86_64-unknown-linux-gnu, on any machine.');

export const targetOf = ({ target }: { target?: string }): string =>
  target ?? 'x86_64-unknown-linux-gnu';
