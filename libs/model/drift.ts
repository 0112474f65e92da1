import { splitFacts, tidyFacts, type FactKind } from './fact-kind.js';

/** How today's facts differ from earlier ones. */
export interface Drift<Now, Before = Now> {
  added: Now[];
  removed: Before[];
}

/** Compares as sets, so order and repeats are not drift. */
export function findDrift<Fact, Now extends Fact, Before extends Fact>(
  kind: Pick<FactKind<Fact>, 'key'>,
  before: readonly Before[],
  now: readonly Now[],
): Drift<Now, Before> {
  return {
    added: tidyFacts(kind, splitFacts(kind, now, before).unmatched),
    removed: tidyFacts(kind, splitFacts(kind, before, now).unmatched),
  };
}

export function hasDrift({ added, removed }: Drift<unknown>): boolean {
  return added.length + removed.length > 0;
}

/** One line for each change, starting with `+` or `-`. */
export function driftLines<Fact, Now extends Fact, Before extends Fact>(
  kind: FactKind<Fact>,
  { added, removed }: Drift<Now, Before>,
  notesOf: (fact: Now | Before) => string[],
): string[] {
  const toLine = (sign: string, fact: Now | Before): string =>
    `${sign} ${kind.describe(fact)}   ${notesOf(fact).join(', ')}`;
  return [...added.map((fact) => toLine('+', fact)), ...removed.map((fact) => toLine('-', fact))];
}
