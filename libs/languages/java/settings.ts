import * as z from 'zod';
import type { Sources } from '../../language/index.js';
import { pathField } from '../../model/index.js';

export const settings = z.object({
  sourceRoots: z
    .array(pathField)
    .optional()
    .describe('Java: folders that are compiled together. Default: as Maven or Gradle would.'),
  release: z
    .int()
    .min(8)
    .optional()
    .describe("Java: the level of the language and its library, such as 17. Default: the JDK's."),
  classPath: z
    .array(pathField)
    .optional()
    .describe('Java: jars in the fixture, or globs of them, in order. Their bytes are hashed.'),
  encoding: z
    .string()
    .min(1)
    .optional()
    .describe("Java: the sources' character set. Default: the one in the manifest, or UTF-8."),
  jdk: z
    .string()
    .min(1)
    .optional()
    .describe(
      'Java: the folder of a JDK, its javac, or a version such as "21". It never falls back.',
    ),
});

export type JavaSettings = z.output<typeof settings>;
export type JavaSources = Sources<JavaSettings>;
