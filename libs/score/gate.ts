import { MANUAL, shortNameOf, type Language } from '../language/index.js';
import {
  amongFacts,
  compareText,
  EDGES,
  fixedFindings,
  groupBy,
  LINKS,
  shellWord,
  siteOf,
  splitFacts,
  type Edge,
  type Graph,
  type Pair,
} from '../model/index.js';
import { asCompared, isIgnored, kindOfEdge, type Comparison } from './compare.js';
import { figuresOf, showFigure } from './figures.js';
import { PROBE_NAMES, type KnownFindings } from './formats/index.js';
import type { BoundProbe } from './probes.js';
import type { ProbeResult, Score, ScoreFinding } from './result.js';
import type { Tool } from './tools.js';

export interface Evidence {
  /** The fixture's folder, from the workspace root. */
  path: string;
  language: Language;
  graph: Graph;
  links: readonly Pair[];
  comparison: Comparison;
  probes: readonly BoundProbe[];
  /** The pair that the fixture was shrunk for, if it was this tool's. No threshold excuses it. */
  shrunkFor?: Pair;
}

/** A folder's name for the fixture of a finding. */
export function slugOf(tool: string, { files }: Language, pair: Pair): string {
  const names = EDGES.anchors(pair).map(({ file }) => shortNameOf(files, file));
  return [tool, ...names].join('-').replace(/[^\p{L}\p{N}_]+/gu, '-');
}

function shrinkCommand(tool: Tool, { path, language }: Evidence, pair: Pair): string {
  const out = `fixtures/findings/${slugOf(tool.name, language, pair)}`;
  const options = ['--tool', tool.name, '--source', pair.source, '--target', pair.target];
  return ['fixture-oracle', 'shrink', path, ...options, '--out', out].map(shellWord).join(' ');
}

function runProbes(
  tool: Tool,
  { links, comparison, probes, graph }: Evidence,
  known: KnownFindings,
): ProbeResult[] {
  const isLinked = amongFacts(LINKS, links);
  const isExcused = amongFacts(PROBE_NAMES, known.probes);
  return probes.flatMap(
    ({ name, kind, path, container, find, forbid_resolved, targets }): ProbeResult[] => {
      const right = graph.edges.filter(
        (edge) => edge.source === path && targets.includes(edge.target) && !isIgnored(tool, edge),
      );
      if (!comparison.covers(path) || (!forbid_resolved && right.length === 0)) return [];
      const passed = forbid_resolved
        ? !targets.some((target) => target !== path && isLinked({ source: path, target }))
        : right.some(isLinked);
      const probe = { name, kind, path, container, find };
      return [
        {
          ...probe,
          expected: forbid_resolved ? 'unresolved' : 'resolved',
          passed,
          known: !passed && isExcused(probe),
        },
      ];
    },
  );
}

function staleEntries(known: KnownFindings, now: KnownFindings): string[] {
  const { unmatched: mended } = splitFacts(PROBE_NAMES, known.probes, now.probes);
  return [
    ...fixedFindings(EDGES, known, now),
    ...mended.map(({ name, path }) => `the probe "${name}" in ${path}`),
  ].map(
    (entry) => `the baseline is stale: ${entry} no longer fails. Run score with --update-baseline.`,
  );
}

export const findingsOf = ({
  phantoms,
  missed,
  probes,
}: Pick<Score, 'phantoms' | 'missed' | 'probes'>): KnownFindings => ({
  phantoms,
  missed,
  probes: probes.filter(({ passed }) => !passed),
});

/** The figures count every finding. The gate leaves out those that are `known`. */
export function judge(
  tool: Tool,
  evidence: Evidence,
  known: KnownFindings,
): Omit<Score, 'fixture' | 'digest'> {
  const { comparison, shrunkFor } = evidence;
  const { phantoms, tolerated, unjudged } = comparison;
  const isManual = evidence.graph.language === MANUAL;
  const toPair = (edge: Edge): Pair => asCompared(tool, edge);
  const missed = comparison.missed.map(toPair);
  const isKnownPhantom = amongFacts(EDGES, known.phantoms);
  const isKnownMissed = amongFacts(EDGES, known.missed);
  const shrink = (pair: Pair): string | undefined =>
    tool.command && !isManual ? shrinkCommand(tool, evidence, pair) : undefined;
  const findings: ScoreFinding[] = [
    ...phantoms.map((pair): ScoreFinding => ({
      kind: 'phantom',
      ...pair,
      known: isKnownPhantom(pair),
      shrink: shrink(pair),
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
        shrink: isDerived ? shrink(edge) : undefined,
      };
    }),
  ];
  const probes = runProbes(tool, evidence, known);

  const found = comparison.found.length;
  const fresh = (kind: string): number =>
    findings.filter((one) => one.kind === kind && !one.known).length;
  const gated = figuresOf({ found, phantoms: fresh('phantom'), missed: fresh('missed') });
  const aside = findings.some((one) => one.known) ? ', without the known findings,' : '';
  const below = (name: string, figure: number, least = 1): string[] =>
    figure < least ? [`${name}${aside} is ${showFigure(figure)}, below ${least}`] : [];
  const failures = [
    ...below('precision', gated.precision, tool.minPrecision),
    ...below('recall', gated.recall, tool.minRecall),
    ...probes
      .filter((one) => !one.passed && !one.known)
      .map((one) => `the probe "${one.name}" in ${one.path} must be ${one.expected}`),
    // A known phantom that is now in a blind spot has not been fixed.
    ...staleEntries(known, findingsOf({ phantoms: [...phantoms, ...unjudged], missed, probes })),
  ];
  const own = shrunkFor && findings.find(amongFacts(LINKS, [shrunkFor]));
  if (own && !own.known && failures.length === 0)
    failures.push(`the fault that it was shrunk for is still there: ${EDGES.describe(own)}`);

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
  const figures = figuresOf({ found, phantoms: phantoms.length, missed: missed.length });
  return {
    tool: tool.name,
    truth: isManual ? MANUAL : undefined,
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
    failures,
  };
}
