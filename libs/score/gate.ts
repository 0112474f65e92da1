import { pairKey, probeKey, type KnownFindings, type Pair } from '../fixture/index.js';
import { compareText, groupBy, lineOf, shellWord, type Edge, type Graph } from '../graph/index.js';
import { kindOfEdge, plainKey, type Comparison } from './compare.js';
import { figuresOf, showFigure } from './figures.js';
import type { BoundProbe } from './probes.js';
import type { ProbeResult, Score, ScoreFinding } from './result.js';
import type { Tool } from './tools.js';

export interface Evidence {
  /** The fixture's folder, from the workspace root. */
  path: string;
  graph: Graph;
  links: readonly Pair[];
  comparison: Comparison;
  probes: readonly BoundProbe[];
  /** The pair that the fixture was shrunk for, if it was this tool's. No threshold excuses it. */
  shrunkFor?: Partial<Pair>;
}

export function slugOf(tool: string, { source, target }: Pair): string {
  const stem = (file: string): string =>
    file
      .replace(/(\/(__init__|index))?\.\w+$/, '')
      .split('/')
      .at(-1)!;
  return `${tool}-${stem(source)}-${stem(target)}`.replace(/[^\p{L}\p{N}_]+/gu, '-');
}

function shrinkCommand(tool: Tool, path: string, { source, target }: Pair): string {
  const out = `fixtures/findings/${slugOf(tool.name, { source, target })}`;
  const words = [
    'fixture-oracle',
    'shrink',
    path,
    '--tool',
    tool.name,
    '--source',
    source,
    '--target',
    target,
    '--out',
    out,
  ];
  return words.map(shellWord).join(' ');
}

function runProbes(
  tool: Tool,
  { links, comparison, probes, graph }: Evidence,
  known: KnownFindings,
): ProbeResult[] {
  const linked = new Set(links.map(plainKey));
  const excused = new Set(known.probes.map(probeKey));
  const isAsked = (edge: Edge): boolean => !tool.ignoreProvenance?.includes(kindOfEdge(edge));
  return probes.flatMap(
    ({ name, kind, path, container, find, forbid_resolved, targets }): ProbeResult[] => {
      const right = graph.edges.filter(
        (edge) => edge.source === path && targets.includes(edge.target) && isAsked(edge),
      );
      if (!comparison.covers(path) || (!forbid_resolved && right.length === 0)) return [];
      const passed = forbid_resolved
        ? !targets.some(
            (target) => target !== path && linked.has(plainKey({ source: path, target })),
          )
        : right.some((edge) => linked.has(plainKey(edge)));
      const probe = { name, kind, path, container, find };
      return [
        {
          ...probe,
          expected: forbid_resolved ? 'unresolved' : 'resolved',
          passed,
          known: !passed && excused.has(probeKey(probe)),
        },
      ];
    },
  );
}

function staleEntries(known: KnownFindings, now: KnownFindings): string[] {
  const gone = <Row>(before: Row[], after: Row[], keyOf: (row: Row) => string): Row[] => {
    const keys = new Set(after.map(keyOf));
    return before.filter((row) => !keys.has(keyOf(row)));
  };
  return [
    ...gone(known.phantoms, now.phantoms, pairKey).map(
      ({ source, target }) => `the phantom ${source} → ${target}`,
    ),
    ...gone(known.missed, now.missed, pairKey).map(
      ({ source, target }) => `the missed edge ${source} → ${target}`,
    ),
    ...gone(known.probes, now.probes, probeKey).map(
      ({ name, path }) => `the probe "${name}" in ${path}`,
    ),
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
  const { comparison, path, shrunkFor } = evidence;
  const { phantoms, tolerated } = comparison;
  const toPair = ({ source, target, relation }: Edge): Pair =>
    tool.compareRelations ? { source, target, relation } : { source, target };
  const missed = comparison.missed.map(toPair);
  const [knownPhantoms, knownMissed] = [known.phantoms, known.missed].map(
    (rows) => new Set(rows.map(pairKey)),
  );
  const shrink = (pair: Pair): string | undefined =>
    tool.command && shrinkCommand(tool, path, pair);
  const findings: ScoreFinding[] = [
    ...phantoms.map((pair): ScoreFinding => ({
      kind: 'phantom',
      ...pair,
      known: knownPhantoms!.has(pairKey(pair)),
      shrink: shrink(pair),
    })),
    ...comparison.missed.map((edge): ScoreFinding => {
      const provenance = kindOfEdge(edge);
      const isDerived = provenance !== 'manual' && provenance !== 'observed';
      return {
        kind: 'missed',
        ...toPair(edge),
        provenance,
        line: lineOf(edge),
        known: knownMissed!.has(pairKey(toPair(edge))),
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
    ...staleEntries(known, findingsOf({ phantoms, missed, probes })),
  ];
  const own = findings.find(
    (one) => one.source === shrunkFor?.source && one.target === shrunkFor.target,
  );
  if (own && !own.known && failures.length === 0)
    failures.push(`the fault that it was shrunk for is still there: ${own.source} → ${own.target}`);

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
    passed: failures.length === 0,
    ...figures,
    phantoms,
    missed,
    probes,
    found,
    byProvenance: Object.fromEntries(byProvenance),
    tolerated,
    findings,
    failures,
  };
}
