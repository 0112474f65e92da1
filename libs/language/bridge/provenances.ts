import type { Provenance } from '../../model/index.js';

// A name from the same package needs its file as much as an imported one does.
export const PROVENANCES = [
  { name: 'module-import', relation: 'imports', when: 'load' },
  { name: 'reference', relation: 'uses', when: 'load' },
] as const satisfies Provenance[];
