import { mergeAllowlist } from './allowlist.js';
import { mergeBaseline, mergeExpected, mergeFrozen, type Texts } from './generated.js';
import { mergeOverrides } from './overrides.js';
import type { Merged } from './rows.js';

export interface MergeKind {
  /** As `.gitattributes` has it. */
  pattern: string;
  /** Whether people write it, and so own its line ends. */
  isWritten: boolean;
  merge(texts: Texts): Merged | Promise<Merged>;
}

export const MERGE_KINDS: readonly MergeKind[] = [
  { pattern: 'expected.json', isWritten: false, merge: mergeExpected },
  { pattern: 'oracle.overrides.json', isWritten: true, merge: mergeOverrides },
  { pattern: 'oracle.frozen.json', isWritten: false, merge: mergeFrozen },
  { pattern: 'oracle.baseline.json', isWritten: false, merge: mergeBaseline },
  { pattern: '**/oracle.allowlist/*.yaml', isWritten: true, merge: mergeAllowlist },
];
