import { python } from '../python/index.js';
import type { Language } from '../runner/index.js';
import { typescript } from '../typescript/index.js';

/** A tie between two languages in a fixture goes to the earlier one. */
export const LANGUAGES: readonly Language[] = [python, typescript];

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name);
