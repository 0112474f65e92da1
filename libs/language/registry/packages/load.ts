import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { displayPath } from '../../../files/index.js';
import { callPackage, completeLanguage } from '../../checks/index.js';
import {
  LanguageError,
  type KnownLanguage,
  type Language,
  type LanguageDefinition,
} from '../../index.js';
import { BUILT_IN } from '../built-in.js';
import { CodeSurvey } from './code.js';
import { locatePackage } from './resolve.js';

/** The query makes Node load an edited entry again, in a process that outlives the edit. */
async function importDefault(entry: string, digest: string, label: string): Promise<unknown> {
  const module = (await callPackage(
    `${label}: loading it`,
    () => import(`${pathToFileURL(entry).href}?${digest}`),
  )) as { default?: { default?: unknown } };
  // CommonJS that was compiled from a module has its default export one level down.
  return module.default?.default ?? module.default;
}

/** A file that is read and not hashed would leave stale results, so its author must say which. */
function refuseUnfollowed({ unfollowed: [first] }: CodeSurvey, label: string): void {
  if (!first) return;
  throw new LanguageError(
    `${label}: ${displayPath(first.path)} uses ${first.code}, so the files that it reads cannot be found and hashed. List them under "codeFiles", or give "codeFiles: []" if there are none.`,
  );
}

async function loadPackage(
  specifier: string,
  workspaceRoot: string,
  label: string,
): Promise<KnownLanguage[]> {
  const place = locatePackage(specifier, workspaceRoot, label);
  const survey = new CodeSurvey(place);
  const exported = await importDefault(place.entry, survey.code.digest, label);
  const definitions: unknown[] =
    Array.isArray(exported) && exported.length > 0 ? exported : [exported];
  const languages = definitions.map((one) => completeLanguage(one, label));
  if (definitions.some((one) => !(one as LanguageDefinition).codeFiles))
    refuseUnfollowed(survey, label);
  for (const { codeFiles } of languages)
    survey.addDeclared(codeFiles, dirname(place.entry), `${label}: codeFiles`);
  const { code } = survey;
  return languages.map((language) => ({ ...language, code }));
}

function refuseTakenNames(language: Language, others: readonly Language[], label: string): void {
  for (const other of others) {
    if (other.name === language.name)
      throw new LanguageError(`${label}: there is a language "${other.name}" already. Rename one.`);
    const preset = Object.keys(language.presets).find((name) => Object.hasOwn(other.presets, name));
    if (preset)
      throw new LanguageError(
        `${label}: ${other.name} has a preset "${preset}" already. Rename one.`,
      );
  }
}

/** The built-in languages, and then those of each package. This runs the packages' code. */
export async function loadPackages(
  specifiers: readonly string[],
  workspaceRoot: string,
  place: string,
): Promise<KnownLanguage[]> {
  const languages = [...BUILT_IN.languages];
  for (const specifier of new Set(specifiers)) {
    const label = `${place}: "${specifier}"`;
    for (const language of await loadPackage(specifier, workspaceRoot, label)) {
      refuseTakenNames(language, languages, label);
      languages.push(language);
    }
  }
  return languages;
}
