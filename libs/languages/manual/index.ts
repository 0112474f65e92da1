// A fixture with no compiler. Any of its files can be an end, and `libs/oracle` reads the edges.
import * as z from 'zod';
import {
  MANUAL,
  plainOutline,
  plainText,
  selectedBy,
  type Compiler,
  type KnownLanguage,
} from '../../language/index.js';

const compiler: Compiler = {
  identify: () => MANUAL,
  explain: () => ({ version: 'no compiler', reason: `its language is "${MANUAL}"` }),
  derive: (sources) => ({
    files: sources.listing.files.filter(selectedBy(sources)),
    edges: [],
    blindSpots: [],
    diagnostics: [],
    warnings: [],
    insight: () => ({}),
  }),
  readText: plainText,
  outline: plainOutline,
  toolValues: () => ({ values: {} }),
  close: () => {},
};

export const manual: KnownLanguage = {
  apiVersion: 1,
  name: MANUAL,
  settings: z.object({}),
  // Every name ends in the empty text, so every file is hashed.
  files: { extensions: [], manifests: [''] },
  provenances: [],
  tolerances: [],
  placeholders: [],
  presets: {},
  codeFiles: [],
  inputs: () => ({}),
  open: () => compiler,
};
