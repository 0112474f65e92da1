import { uniqueBy } from './collections.js';
import { splitFacts, tidyFacts, type FactKind } from './fact-kind.js';

/** Where a tool and the oracle disagree about one kind of fact. */
export interface Findings<Fact> {
  /** Only the tool reports them. */
  phantoms: readonly Fact[];
  /** Only the oracle has them. */
  missed: readonly Fact[];
}

export type FindingKind = 'phantom' | 'missed';

export const listOf = <Fact>(findings: Findings<Fact>, kind: FindingKind): readonly Fact[] =>
  kind === 'phantom' ? findings.phantoms : findings.missed;

/** For a sentence: "the phantom a.py → b.py". */
export function describeFinding<Fact>(
  { noun, describe }: FactKind<Fact>,
  kind: FindingKind,
  fact: Fact,
): string {
  return `the ${kind === 'phantom' ? 'phantom' : `missed ${noun}`} ${describe(fact)}`;
}

/** Compares what a tool reports with the truth. `found` keeps the order of the truth. */
export function compareFacts<Fact, True extends Fact>(
  kind: FactKind<Fact>,
  truth: readonly True[],
  reported: readonly Fact[],
): { found: True[]; missed: True[]; phantoms: Fact[] } {
  const { matched, unmatched } = splitFacts(kind, uniqueBy(truth, kind.key), reported);
  return {
    found: matched,
    missed: tidyFacts(kind, unmatched),
    phantoms: tidyFacts(kind, splitFacts(kind, reported, truth).unmatched),
  };
}

/** The `known` findings that are no longer there, each in words. */
export function fixedFindings<Fact>(
  factKind: FactKind<Fact>,
  known: Findings<Fact>,
  now: Findings<Fact>,
): string[] {
  return (['phantom', 'missed'] as const).flatMap((kind) =>
    splitFacts(factKind, listOf(known, kind), listOf(now, kind)).unmatched.map((fact) =>
      describeFinding(factKind, kind, fact),
    ),
  );
}
