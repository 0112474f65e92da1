// The languages of a workspace: those that are built in, and its language packages.
import { join } from 'node:path';
import * as z from 'zod';
import { displayPath, readJsonFile } from '../../files/index.js';
import { InputError, remember } from '../../model/index.js';
import { DEFAULTS_FILE, LanguageError } from '../index.js';
import { BUILT_IN } from './built-in.js';
import { Registry } from './registry.js';

const REFUSE_VARIABLE = 'FIXTURE_ORACLE_NO_LANGUAGE_PACKAGES';

export const languagePackagesField = z
  .array(z.string().min(1))
  .optional()
  .describe(
    'More languages: npm packages, or paths from the workspace root. They are code, and it runs.',
  );

const LIST = { schema: z.object({ languagePackages: languagePackagesField }), whenEmpty: {} };

const opened = new Map<string, Promise<Registry>>();

/** The built-in languages and those of `specifiers`, which it loads once for each workspace. */
export async function openRegistry(
  workspaceRoot: string,
  specifiers = readJsonFile(LIST, join(workspaceRoot, DEFAULTS_FILE))?.languagePackages ?? [],
): Promise<Registry> {
  if (specifiers.length === 0) return BUILT_IN;
  const place = `${displayPath(join(workspaceRoot, DEFAULTS_FILE))}: languagePackages`;
  if (process.env[REFUSE_VARIABLE])
    throw new LanguageError(`${place}: ${REFUSE_VARIABLE} forbids running them.`);
  return remember(opened, JSON.stringify([workspaceRoot, specifiers]), async () => {
    const { loadPackages } = await import('./packages/load.js');
    return new Registry(await loadPackages(specifiers, workspaceRoot, place));
  });
}

/** For a process that outlives a run, so that it looks at the packages' code again. */
export function forgetRegistries(): void {
  opened.clear();
}

/**
 * Reads something that may name a language or its settings. The packages are loaded only if the
 * built-in languages will not do, so one that is slow or broken holds up no other language.
 */
export async function withLanguages<Result>(
  workspaceRoot: string,
  read: (registry: Registry) => Result,
): Promise<Result> {
  try {
    return read(BUILT_IN);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const registry = await openRegistry(workspaceRoot).catch((failure: unknown) => {
      // The first error may be a plain mistake, which no package would mend.
      if (!(failure instanceof LanguageError)) throw failure;
      throw new LanguageError(
        `${failure.message}\nWithout the packages: ${error.message}`,
        failure,
      );
    });
    return read(registry);
  }
}
