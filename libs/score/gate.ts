import { MANUAL, type Language } from '../language/index.js';
import {
  amongFacts,
  compareText,
  EDGES,
  fixedFindings,
  groupBy,
  LINKS,
  siteOf,
  splitFacts,
  type Edge,
  type Graph,
  type Pair,
  type Use,
} from '../model/index.js';
import type { Assessment } from './assess.js';
import { asCompared, kindOfEdge, type Comparison } from './compare.js';
import { belowThresholds, figuresOf, figuresOfNames } from './figures.js';
import { PROBE_NAMES, type KnownFindings } from './formats/index.js';
import type { BoundProbe } from './probes/read.js';
import { runProbes } from './probes/run.js';
import { entriesOf } from './references/findings.js';
import { judgeNames, tallyOf } from './references/gate.js';
import { describeFailedProbe, type Score, type ScoreFinding } from './result.js';
import { shrinkCommandsAmong } from './shrink-command.js';
import { factsOf, type Tool } from './tools.js';

export interface Evidence extends Assessment {
  /** The fixture's folder, from the workspace root. */
  path: string;
  language: Language;
  graph: Graph;
  probes: readonly BoundProbe[];
  /** What the fixture was shrunk for, if it was this tool's. No threshold excuses it. */
  shrunkFor?: { pair?: Pair; use?: Use };
}

const NO_EDGES = { found: [], missed: [], phantoms: [], tolerated: [], unjudged: [] };

function staleEntries(known: KnownFindings, now: KnownFindings): string[] {
  const { unmatched: mended } = splitFacts(PROBE_NAMES, known.probes, now.probes);
  return [
    ...fixedFindings(EDGES, known, now),
    ...mended.map(({ name, path }) => `the probe "${name}" in ${path}`),
  ];
}

export const findingsOf = ({
  phantoms,
  missed,
  probes,
  references,
}: Pick<Score, 'phantoms' | 'missed' | 'probes' | 'references'>): KnownFindings => ({
  phantoms,
  missed,
  probes: probes.filter(({ passed }) => !passed),
  references: references && Array.from(entriesOf(references), ([, entry]) => entry),
});

/** The figures count every finding. The gate leaves out those that are `known`. */
export function judge(
  tool: Tool,
  evidence: Evidence,
  known: KnownFindings,
): Omit<Score, 'fixture' | 'digest'> {
  const { names, shrunkFor, path, language } = evidence;
  const comparison: Omit<Comparison, 'covers'> = evidence.comparison ?? NO_EDGES;
  const { phantoms, tolerated, unjudged } = comparison;
  const isManual = evidence.graph.language === MANUAL;
  const toPair = (edge: Edge): Pair => asCompared(tool, edge);
  const missed = comparison.missed.map(toPair);
  const isKnownPhantom = amongFacts(EDGES, known.phantoms);
  const isKnownMissed = amongFacts(EDGES, known.missed);
  const shrinkable = tool.command && !isManual ? { tool: tool.name, path, language } : undefined;
  const shrink = shrinkable && shrinkCommandsAmong(shrinkable, [...phantoms, ...missed]);
  const findings: ScoreFinding[] = [
    ...phantoms.map((pair): ScoreFinding => ({
      kind: 'phantom',
      ...pair,
      known: isKnownPhantom(pair),
      shrink: shrink?.(pair),
    })),
    ...comparison.missed.map((edge): ScoreFinding => {
      const provenance = kindOfEdge(edge);
      const isDerived = provenance !== 'manual' && provenance !== 'observed';
      return {
        kind: 'missed',
        ...toPair(edge),
        provenance,
        cell: siteOf(edge)?.cell,
        line: siteOf(edge)?.line,
        known: isKnownMissed(toPair(edge)),
        shrink: isDerived ? shrink?.(edge) : undefined,
      };
    }),
  ];
  const probes = runProbes(tool, evidence, known);
  const ofNames =
    names &&
    judgeNames(
      tool,
      { comparison: names, shrunkFor: shrunkFor?.use, shrinkable },
      known.references ?? [],
    );

  const found = comparison.found.length;
  const fresh = (kind: string): number =>
    findings.filter((one) => one.kind === kind && !one.known).length;
  const gated = figuresOf({ found, phantoms: fresh('phantom'), missed: fresh('missed') });
  const least = { precision: tool.minPrecision, recall: tool.minRecall };
  const stale = [
    // A known phantom that is now in a blind spot has not been fixed.
    ...staleEntries(known, findingsOf({ phantoms: [...phantoms, ...unjudged], missed, probes })),
    ...(ofNames?.stale ?? (known.references?.length ? ['each of its names'] : [])),
  ];
  const failures = [
    ...belowThresholds(
      gated,
      least,
      findings.some((one) => one.known),
    ),
    ...(ofNames?.failures ?? []),
    ...probes.filter((one) => !one.passed && !one.known).map(describeFailedProbe),
    ...stale.map(
      (entry) =>
        `the baseline is stale: ${entry} no longer fails. Run score with --update-baseline.`,
    ),
  ];
  const own = shrunkFor?.pair && findings.find(amongFacts(LINKS, [shrunkFor.pair]));
  const remaining = own && !own.known ? EDGES.describe(own) : ofNames?.remaining;
  if (remaining && failures.length === 0)
    failures.push(`the fault that it was shrunk for is still there: ${remaining}`);

  const hits = new Set(comparison.found);
  const byProvenance = [...groupBy([...comparison.found, ...comparison.missed], kindOfEdge)]
    .sort(([left], [right]) => compareText(left, right))
    .map(([provenance, edges]) => {
      const amount = edges.filter((edge) => hits.has(edge)).length;
      return [
        provenance,
        { found: amount, total: edges.length, recall: amount / edges.length },
      ] as const;
    });
  const figures =
    ofNames && !evidence.comparison
      ? figuresOfNames(tallyOf(ofNames.references))
      : figuresOf({ found, phantoms: phantoms.length, missed: missed.length });
  return {
    tool: tool.name,
    truth: isManual ? MANUAL : undefined,
    facts: ofNames && factsOf(tool),
    passed: failures.length === 0,
    ...figures,
    phantoms,
    missed,
    probes,
    found,
    byProvenance: Object.fromEntries(byProvenance),
    tolerated,
    unjudged,
    findings,
    references: ofNames?.references,
    failures,
  };
}
