import { describeDiagnostic, hasDrift, shellWord } from '../model/index.js';
import { EXPECTED, EXPECTED_REFERENCES } from '../oracle/formats/index.js';
import { referenceDriftLines, type Review } from '../oracle/index.js';
import type { DriftData } from './client/data.js';
import { pack } from './pack.js';

/** What `check` would fail on, and how to accept it. */
export function driftOf(review: Review, path: string): DriftData | undefined {
  const { status, references, stale = [] } = review;
  if (status !== 'drifted') return undefined;
  const changed = [
    { ...review, file: EXPECTED.fileName },
    { ...references, file: EXPECTED_REFERENCES },
  ].filter(({ hasChanged }) => hasChanged);
  const lines = references?.hadExpected ? referenceDriftLines(references) : [];
  return {
    hasChanges: (review.hadExpected && hasDrift(review)) || lines.length > 0,
    causes: [
      ...stale.map(describeDiagnostic),
      ...changed.map((one) => `${one.file} is ${one.hadExpected ? 'out of date' : 'missing'}.`),
    ],
    command: stale.length > 0 ? undefined : `fixture-oracle update ${shellWord(path)}`,
    references: pack(lines),
  };
}
