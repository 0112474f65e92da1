import {
  amongFacts,
  carryFact,
  describeFinding,
  endsOf,
  LINKS,
  listOf,
  type Cut,
  type FactKind,
  type FindingKind,
  type Findings,
  type Pair,
} from '../model/index.js';
import type { ToolError } from '../score/index.js';
import { describeNameFault, type NameFault } from './names/fault.js';
import { MARKED, settleMarks } from './names/marks.js';

/** A fact that a tool and the oracle disagree on. */
export interface Disagreement<Fact> {
  kind: FindingKind;
  factKind: FactKind<Fact>;
  fact: Fact;
}

export type Fault<Fact = Pair> =
  Disagreement<Fact> | NameFault | { kind: 'crash'; text: string } | { kind: 'hang' };

/** A phantom or a missed edge between two files, whatever its relation. */
export const edgeFault = (kind: FindingKind, pair: Pair): Disagreement<Pair> => ({
  kind,
  factKind: LINKS,
  fact: endsOf(pair),
});

export function describeFault<Fact>(fault: Fault<Fact>): string {
  if ('fact' in fault) return describeFinding(fault.factKind, fault.kind, fault.fact);
  if ('reference' in fault) return describeNameFault(fault.kind, fault.reference.site);
  return fault.kind === 'crash' ? `a crash with ${JSON.stringify(fault.text)}` : 'a hang';
}

/** The files that must stay. The first is where the fact is written. */
export function anchorFiles<Fact>(fault: Fault<Fact>): string[] {
  if ('reference' in fault) return MARKED.anchors(fault.reference).map(({ file }) => file);
  return 'fact' in fault ? fault.factKind.anchors(fault.fact).map(({ file }) => file) : [];
}

/** The fault after cuts in a file, or `undefined` if they go into what it needs. */
export function carryFault<Fact>(
  fault: Fault<Fact>,
  file: string,
  cuts: readonly Cut[],
  after: Buffer,
): Fault<Fact> | undefined {
  if ('reference' in fault) {
    const moved = carryFact(MARKED, fault.reference, file, cuts);
    return moved && { ...fault, reference: settleMarks(moved, file, after) };
  }
  if (!('fact' in fault)) return fault;
  const fact = carryFact(fault.factKind, fault.fact, file, cuts);
  return fact === undefined ? undefined : { ...fault, fact };
}

export function isAmong<Fact>(
  { factKind, fact }: Disagreement<Fact>,
  facts: readonly Fact[],
): boolean {
  return facts.some(amongFacts(factKind, [fact]));
}

/** A missed fact needs the oracle to have it, and a phantom needs it not to. */
export function oracleAllows<Fact>(fault: Fault<Fact>, truth: readonly Fact[]): boolean {
  return !('fact' in fault) || isAmong(fault, truth) === (fault.kind === 'missed');
}

export function showsIn<Fact>(fault: Fault<Fact>, findings: Findings<Fact>): boolean {
  return 'fact' in fault && isAmong(fault, listOf(findings, fault.kind));
}

export function failsAs<Fact>(fault: Fault<Fact>, error: ToolError): boolean {
  if (fault.kind === 'crash') return error.fault !== 'hang' && error.output.includes(fault.text);
  return fault.kind === 'hang' && error.fault === 'hang';
}
