import {
  count,
  describeDiagnostic,
  EDGES,
  serializeJson,
  toSarif,
  type Analysis,
  type RepositoryPaths,
  type SarifFinding,
  type SarifRule,
} from '../../model/index.js';
import { BASELINE, PROBES } from '../formats/index.js';
import type { NameFinding } from '../references/result.js';
import { describeFailedProbe, type Score } from '../result.js';
import type { Scoreboard } from '../totals.js';
import { describeAnswered } from './references.js';

const MEND = `Fix the tool. "fixture-oracle shrink" makes a small example, and "fixture-oracle score --update-baseline" records the finding as known.`;

const rule = (id: string, title: string, description: string, help = MEND): SarifRule => ({
  id,
  title,
  description,
  help,
});

const EDGE_RULES = {
  phantom: rule('phantom-edge', 'A phantom edge', 'The tool reports an edge that is not there.'),
  missed: rule('missed-edge', 'A missed edge', 'The tool does not report a true edge.'),
};
const NAME_RULES = {
  wrong: rule('wrong-reference', 'A wrong reference', 'The tool points to the wrong definition.'),
  missed: rule('missed-reference', 'A missed reference', 'The tool finds no definition of a name.'),
  phantoms: rule(
    'phantom-reference',
    'A phantom reference',
    'The tool points into the fixture for a name that is defined outside it.',
  ),
};
const PROBE = rule(
  'failed-probe',
  'A failed probe',
  `The tool does not give the answer that a probe in ${PROBES.fileName} asks for.`,
  'Fix the tool, or run "fixture-oracle score --update-baseline" to record the probe as known.',
);
const GATE = rule(
  'failed-gate',
  'A score does not pass',
  `A figure is below its threshold, ${BASELINE.fileName} is stale, or the fault that the fixture was shrunk for is still there.`,
  'Fix the findings of this tool on this fixture, or run "fixture-oracle score --update-baseline".',
);

function describeName({ name, expected, got }: NameFinding): string {
  const truth = expected.length > 0 ? `means ${expected.join(' or ')}` : 'is external';
  const answer =
    got.length > 0 ? `points to ${got.map(describeAnswered).join('; ')}` : 'has no answer';
  return `${answer} for "${name}", which ${truth}`;
}

function findingsOf(score: Score): SarifFinding[] {
  const { tool, passed, failures, probes, findings, references } = score;
  const standingOf = (known: boolean): SarifFinding['standing'] =>
    known ? 'known' : passed ? 'tolerated' : 'failing';
  const failed = probes
    .filter((one) => !one.passed)
    .map((one) => ({
      ...one,
      why: describeFailedProbe(one),
    }));
  const ofProbes = new Set(failed.map(({ why }) => why));
  return [
    ...failures
      .filter((why) => !ofProbes.has(why))
      .map((why) => ({ rule: GATE, message: `${tool}: ${why}` })),
    ...failed.map(({ why, path, container, known }) => ({
      rule: PROBE,
      message: `${tool}: ${why}`,
      file: path,
      container,
      standing: standingOf(known),
    })),
    ...findings.map((one) => ({
      rule: EDGE_RULES[one.kind],
      message: `${tool} ${one.kind === 'missed' ? 'misses' : 'reports the phantom'} ${EDGES.describe(one)}${one.relation ? ` (${one.relation})` : ''}`,
      file: one.source,
      cell: one.cell,
      line: one.line,
      standing: standingOf(one.known),
    })),
    ...(['wrong', 'missed', 'phantoms'] as const).flatMap((kind) =>
      (references?.[kind] ?? []).map((one) => ({
        rule: NAME_RULES[kind],
        message: `${tool} ${describeName(one)}`,
        file: one.file,
        line: one.line,
        column: one.column,
        container: one.container,
        standing: standingOf(one.known),
      })),
    ),
  ];
}

/** What the score says nothing about. */
function warningsOf({ unjudged, references }: Score): string[] {
  const [first] = unjudged;
  const { sample } = references ?? {};
  return [
    first &&
      `${count(unjudged.length, 'edge')} could not be judged, as at ${describeDiagnostic(first.diagnostic)}`,
    sample && `only a sample of ${sample.asked} of ${count(sample.of, 'name')} was compared`,
  ].filter((warning) => warning !== undefined);
}

export function formatSarif(
  { results, unscored }: Scoreboard,
  pathsOf: (fixture: string) => RepositoryPaths,
): string {
  const about = ({ fixture, tool }: { fixture: string; tool?: string }): Analysis => ({
    name: tool ? `${fixture}, ${tool}` : fixture,
    paths: pathsOf(fixture),
  });
  return serializeJson(
    toSarif([
      ...results.map((one) => ({
        ...about(one),
        findings: findingsOf(one),
        warnings: warningsOf(one),
      })),
      ...unscored.map((one) => ({
        ...about(one),
        ...(one.status === 'skipped' ? { skipped: one.message } : { error: one.message }),
      })),
    ]),
  );
}
