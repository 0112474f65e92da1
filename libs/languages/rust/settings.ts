import * as z from 'zod';
import { targetField } from '../../language/bridge/index.js';
import type { Sources } from '../../language/index.js';
import { pathField } from '../../model/index.js';

export const settings = z.object({
  features: z
    .array(z.string().regex(/^[^\s"\\,]+$/, 'must be one feature, such as "std" or "shop/std".'))
    .optional()
    .describe('Rust: the features that are on besides the default ones, as "std" or "shop/std".'),
  defaultFeatures: z
    .boolean()
    .optional()
    .describe("Rust: whether each package's default features are on. Default: true."),
  cfg: z
    .array(z.string().regex(/^!?[A-Za-z_]\w*(="[^"\\]*")?$/, 'must be a name, or name="value".'))
    .optional()
    .describe('Rust: more options for #[cfg]. "test" is set, unless this has "!test".'),
  crateRoots: z
    .array(pathField)
    .optional()
    .describe('Rust: the root files of crates that no Cargo.toml names.'),
  target: targetField,
  rustc: z
    .string()
    .min(1)
    .optional()
    .describe('Rust: a path, a command or a version such as "1.90". It never falls back.'),
});

export type RustSettings = z.output<typeof settings>;
export type RustSources = Sources<RustSettings>;
