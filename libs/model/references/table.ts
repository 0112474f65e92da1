import { serializeReferences, type LanguageNames } from './document.js';
import type { IndexOrigin } from './scip.js';

type Rendering = (
  names: LanguageNames,
  origin: IndexOrigin,
) => Promise<Iterable<string | Uint8Array>>;

/** The formats of `references`. */
export const REFERENCE_FORMATS: Record<'json' | 'scip', Rendering> = {
  json: (names) => Promise.resolve(serializeReferences(names)),
  scip: async (names, origin) => (await import('./scip.js')).serializeScip(names, origin),
};
