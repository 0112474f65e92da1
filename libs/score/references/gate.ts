// A tool's figures on references, and why they do not pass.
import { compareText, count, describePosition, type Use } from '../../model/index.js';
import { belowThresholds, figuresOfNames, type Figures, type Tally } from '../figures.js';
import { KNOWN_REFERENCES, type KnownReference } from '../formats/index.js';
import type { Shrinkable } from '../shrink-command.js';
import type { Tool } from '../tools.js';
import type { NameComparison } from './compare.js';
import { describeEntry, entriesOf, toFinding } from './findings.js';
import { groupFindings } from './groups.js';
import type { NameFinding, ReferenceScore } from './result.js';
import { nameKey } from './sample.js';
import type { Judged } from './verdict.js';

const MOST_STALE = 10;

export const tallyOf = (
  { right, wrong, missed, phantoms }: Pick<ReferenceScore, keyof Tally>,
  counts: (finding: NameFinding) => boolean = () => true,
): Tally => ({
  right,
  wrong: wrong.filter(counts).length,
  missed: missed.filter(counts).length,
  phantoms: phantoms.filter(counts).length,
});

const toTable = <Value, Row>(
  map: Map<string, Value>,
  toRow: (value: Value) => Row,
): Record<string, Row> =>
  Object.fromEntries(
    [...map]
      .sort(([left], [right]) => compareText(left, right))
      .map(([key, value]) => [key, toRow(value)]),
  );

function withFigures(tally: Tally): Tally & Omit<Figures, 'f1'> {
  const { precision, recall } = figuresOfNames(tally);
  return { ...tally, precision, recall };
}

/** An entry for a name that a sample leaves out has not been seen to be fixed. */
function staleEntries({ exam }: NameComparison, unmatched: readonly KnownReference[]): string[] {
  const { chosen, files } = exam;
  const isAsked = new Map<string, boolean>();
  for (const { file, uses } of chosen && unmatched.length > 0 ? files : []) {
    for (const use of uses) {
      const key = nameKey(file, use.container, use.name);
      isAsked.set(key, isAsked.get(key) === true || chosen!.has(use));
    }
  }
  const stale = unmatched.filter(
    ({ file, container, name }) => isAsked.get(nameKey(file, container, name)) ?? true,
  );
  const more = stale.length - MOST_STALE;
  return [
    ...stale.slice(0, MOST_STALE).map(describeEntry),
    ...(more > 0 ? [`each of ${count(more, 'more name')}`] : []),
  ];
}

export interface NameEvidence {
  comparison: NameComparison;
  /** The name that the fixture was shrunk for, if it was this tool's. No threshold excuses it. */
  shrunkFor?: Use;
  shrinkable?: Shrinkable;
}

/** The figures count every finding. The gate leaves out those that are `known`. */
export function judgeNames(
  tool: Tool,
  { comparison, shrunkFor, shrinkable }: NameEvidence,
  known: readonly KnownReference[],
): { references: ReferenceScore; failures: string[]; stale: string[]; remaining?: string } {
  const { exam, counts } = comparison;
  const faults = comparison.faults.map((one): [Judged, NameFinding] => [
    one,
    toFinding(exam.truth, one),
  ]);
  const listOf = (kind: string): NameFinding[] =>
    faults.filter(([{ verdict }]) => verdict.kind === kind).map(([, finding]) => finding);
  const lists = { wrong: listOf('wrong'), missed: listOf('missed'), phantoms: listOf('phantom') };
  const unmatched = new Map(known.map((entry) => [KNOWN_REFERENCES.key(entry), entry]));
  for (const [finding, entry] of known.length > 0 ? entriesOf(lists) : [])
    finding.known = unmatched.delete(KNOWN_REFERENCES.key(entry));

  const all = { right: counts.right, ...lists };
  const { precision, recall } = figuresOfNames(tallyOf(all));
  const [, own] = faults.find(([{ use }]) => use === shrunkFor) ?? [];
  return {
    references: {
      ...all,
      unjudged: counts.unjudged,
      via: counts.via,
      unconfirmed: counts.unconfirmed,
      tolerated: toTable(comparison.tolerated, (amount) => amount),
      precision,
      recall,
      byRole: toTable(comparison.byRole, withFigures),
      byKind: toTable(comparison.byKind, withFigures),
      sample: exam.sample,
      groups: groupFindings(exam.truth, faults, shrinkable),
    },
    failures: belowThresholds(
      figuresOfNames(tallyOf(all, (one) => !one.known)),
      {
        precision: tool.minReferencePrecision ?? tool.minPrecision,
        recall: tool.minReferenceRecall ?? tool.minRecall,
      },
      faults.some(([, one]) => one.known),
    ).map((line) => `references: ${line}`),
    stale: staleEntries(comparison, [...unmatched.values()]),
    remaining: own && !own.known ? `${own.name} at ${describePosition(own)}` : undefined,
  };
}
