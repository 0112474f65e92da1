import type { Provenance } from '../../model/index.js';

export const PROVENANCES = [
  { name: 'module-import', relation: 'imports', when: 'load' },
  { name: 'runtime-import', relation: 'imports', when: 'later' },
  { name: 'type-hint', relation: 'uses', when: 'never' },
] as const satisfies Provenance[];

export type ProvenanceName = (typeof PROVENANCES)[number]['name'];
