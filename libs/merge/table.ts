import { languageWith } from '../language/registry/index.js';
import { mergeAllowlist } from './allowlist.js';
import { mergeFrozen, mergeTestModule } from './frozen.js';
import { mergeBaseline, mergeExpected, mergeReviewed } from './generated.js';
import { mergeOverrides } from './overrides.js';
import type { Merged, Texts } from './rows.js';

export interface MergeKind {
  /** As `.gitattributes` has it. */
  pattern: string;
  /** Whether people write it, and so own its line ends. */
  isWritten: boolean;
  merge(texts: Texts): Merged | Promise<Merged>;
}

export const MERGE_KINDS: readonly MergeKind[] = [
  { pattern: 'expected.json', isWritten: false, merge: mergeExpected },
  { pattern: 'expected.references.txt', isWritten: false, merge: mergeReviewed },
  { pattern: 'oracle.overrides.json', isWritten: true, merge: mergeOverrides },
  { pattern: 'oracle.frozen.json', isWritten: false, merge: mergeFrozen },
  {
    pattern: languageWith('scenarios').scenarios.testFile,
    isWritten: false,
    merge: mergeTestModule,
  },
  { pattern: 'oracle.baseline.json', isWritten: false, merge: mergeBaseline },
  { pattern: '**/oracle.allowlist/*.yaml', isWritten: true, merge: mergeAllowlist },
];
