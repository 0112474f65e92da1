import * as z from 'zod';
import { definesField } from '../../language/bridge/index.js';
import type { Sources } from '../../language/index.js';
import { pathField } from '../../model/index.js';

export const settings = z.object({
  defines: definesField,
  framework: z
    .string()
    .regex(/^net[a-z]*\d[\w.-]*$/, 'must be a target framework, such as "net8.0".')
    .optional()
    .describe('C#: which of its target frameworks a project is read for. Default: the newest.'),
  configuration: z
    .string()
    .regex(/^[\w -]+$/, 'must be a name such as "Release".')
    .optional()
    .describe('C#: the configuration that project files are read for. Default: Debug.'),
  assemblies: z
    .array(pathField)
    .optional()
    .describe('C#: libraries in the fixture, or globs of such .dll files. Their bytes are hashed.'),
  dotnet: z
    .string()
    .min(1)
    .optional()
    .describe('C#: a path, a command or the version of an SDK, such as "8". It never falls back.'),
});

export type CSharpSettings = z.output<typeof settings>;
export type CSharpSources = Sources<CSharpSettings>;
