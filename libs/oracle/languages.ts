import { python } from '../python/index.js';
import type { Language } from '../runner/index.js';

/** A tie between two languages in a fixture goes to the earlier one. */
export const LANGUAGES: readonly Language[] = [python];

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name);
