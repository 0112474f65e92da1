import * as z from 'zod';
import type { Sources } from '../../language/index.js';
import { globField, pathField } from '../../model/index.js';

export const settings = z.object({
  packageRoots: z
    .array(pathField)
    .min(1)
    .optional()
    .describe(
      'Python: the search path, in order. Default: ["src", "."] if src exists, else ["."].',
    ),
  entryPackages: z
    .array(z.string().min(1).normalize('NFC'))
    .optional()
    .describe('Python: only files in these top-level packages or modules are nodes.'),
  entryPoints: z
    .array(globField)
    .optional()
    .describe("Python: scripts. A script's folder is searched first, for the files under it."),
  pytestPaths: z
    .boolean()
    .optional()
    .describe("Python: the folder that pytest finds a test's package in is searched first."),
  includeAncestors: z
    .boolean()
    .optional()
    .describe('Python: an import also gives an edge to each enclosing __init__.py.'),
  interpreter: z
    .string()
    .min(1)
    .optional()
    .describe('Python: a path, a command or a version such as "3.12". It never falls back.'),
});

export type PythonSettings = z.output<typeof settings>;
export type PythonSources = Sources<PythonSettings>;
