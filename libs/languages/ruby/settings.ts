import * as z from 'zod';
import type { Sources } from '../../language/index.js';
import { folderAt, pathField } from '../../model/index.js';

export const settings = z.object({
  loadPaths: z
    .array(pathField)
    .optional()
    .describe("Ruby: the folders that require looks in, in order. Default: each gem's lib."),
  ruby: z
    .string()
    .min(1)
    .optional()
    .describe('Ruby: a path, a command or a version such as "3.4". It never falls back.'),
});

export type RubySettings = z.output<typeof settings>;
export type RubySources = Sources<RubySettings>;

/** Whether an entry of `loadPaths` has anything to load. */
export function hasRubyFile({ listing }: RubySources, path: string): boolean {
  const folder = folderAt('', path)!;
  return listing.files.some((file) => file.startsWith(folder) && file.endsWith('.rb'));
}
