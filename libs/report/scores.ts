// The tools' scores, as the page shows them.
import { describeDiagnostic, groupBy, OracleError } from '../model/index.js';
import {
  describeGroup,
  hasEdges,
  LETTERS,
  pathOfFixture,
  readVerdicts,
  recallScores,
  scoreFixture,
  shrinkCommand,
  tallyOf,
  type FileRecord,
  type FreshScoring,
  type Score,
  type Shrinkable,
  type Tool,
  type Truth,
} from '../score/index.js';
import { toColumns } from './client/columns.js';
import type { FindingData, NameFindingRow, ReferencesData, ScoreData } from './client/data.js';
import { pack } from './pack.js';
import { Phantoms } from './phantoms.js';
import type { Reading } from './reading.js';
import type { Scored } from './sources.js';

type Scoring = Omit<FreshScoring, 'warnings'>;

export async function scoringOf(
  { oracle, subject, graph, generation: { references } }: Reading,
  tools: readonly Tool[],
  isStored: boolean,
): Promise<Scoring> {
  const none = { results: [], unscored: [], verdicts: [] };
  try {
    if (tools.length === 0) return none;
    return isStored
      ? { ...(await recallScores(subject, subject.caller)), verdicts: readVerdicts(subject) }
      : await scoreFixture(oracle, subject, graph, { references });
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    const failure = { fixture: subject.name, status: 'failed', message: error.message } as const;
    return { ...none, unscored: tools.map(({ name }) => ({ ...failure, tool: name })) };
  }
}

/** Verdicts go by the order of names, so stored ones must be of these very names and this score. */
function fits(records: readonly FileRecord[], truth: Truth, right: number): boolean {
  const marked = records.reduce((sum, one) => sum + one.letters.split(LETTERS.right).length - 1, 0);
  return (
    marked === right &&
    records.every(({ file, letters }) => truth.names.get(file)?.uses.length === letters.length)
  );
}

function referencesOf({ references, records }: Scored, truth: Truth): ReferencesData {
  const { wrong, missed, phantoms, unjudged, byRole, byKind, sample, groups } = references;
  const indexes = new Map([...truth.names.keys()].map((file, index) => [file, index]));
  const findings = [...wrong, ...missed, ...phantoms].filter(({ file }) => indexes.has(file));
  const [byGroup, byFile] = [
    groupBy(findings, ({ group }) => group),
    groupBy(findings, ({ file }) => file),
  ];
  return {
    ...{ tally: tallyOf(references), unjudged, byRole, byKind, sample },
    groups: groups.map((group, index) => {
      const { kind, role, target, shape, count, known } = group;
      const rows = (byGroup.get(index) ?? [])
        .map((one): NameFindingRow => {
          return [indexes.get(one.file)!, one.line, one.column, one.name, one.known ? 1 : 0];
        })
        .sort((left, right) => left[4] - right[4]);
      const key = [kind, role, target, shape].join(' ');
      const title = describeGroup(group);
      return { key, kind, role, target, title, count, known, findings: pack(toColumns(rows, 2)) };
    }),
    bySource: [...indexes.keys()].map((file) => byFile.get(file)?.length ?? 0),
    lacksVerdicts: !records || undefined,
  };
}

function edgesOf({ found, missed, phantoms, unjudged, byProvenance }: Score): ScoreData['edges'] {
  const rows = Object.entries(byProvenance).map(
    ([name, one]) =>
      [name, { right: one.found, wrong: 0, missed: one.total - one.found, phantoms: 0 }] as const,
  );
  return {
    tally: { right: found, wrong: 0, missed: missed.length, phantoms: phantoms.length },
    unjudged: unjudged.length,
    byProvenance: Object.fromEntries(rows),
  };
}

async function findingsOf(
  score: Score,
  shrinkable: Shrinkable,
  phantoms: Phantoms,
): Promise<FindingData[]> {
  const findings = score.findings.map(async (finding): Promise<FindingData> => {
    const { kind, source, target, relation, known } = finding;
    const { isDerived, ...cause } =
      kind === 'phantom' ? await phantoms.explain(finding, score) : {};
    // The score's own command may have the same `--out` as one of another fixture.
    const shrink = finding.shrink && !isDerived ? shrinkCommand(shrinkable, finding) : undefined;
    return { kind, source, target, relation, known, shrink, ...cause };
  });
  const unjudged = score.unjudged.map(({ diagnostic, ...pair }): FindingData => {
    const why = `It could be true in a blind spot. ${describeDiagnostic(diagnostic)}`;
    return { kind: 'unjudged', ...pair, why };
  });
  return [...(await Promise.all(findings)), ...unjudged];
}

const knownIn = ({ findings, probes, references }: Score): number =>
  [...findings, ...probes, ...(references?.groups ?? [])].reduce(
    (sum, { known }) => sum + Number(known),
    0,
  );

/** `scored` has the tools that were scored on references. */
export async function scoresOf(
  reading: Reading,
  tools: readonly Tool[],
  { results, unscored, verdicts }: Scoring,
): Promise<{ scores: ScoreData[]; scored: Scored[] }> {
  const { subject } = reading;
  const phantoms = new Phantoms(reading);
  const [scores, scored]: [ScoreData[], Scored[]] = [[], []];
  for (const score of results) {
    const { tool, passed, failures, references } = score;
    const shrinkable = { tool, path: pathOfFixture(subject), language: subject.language };
    const data: ScoreData = {
      ...{ tool, passed, failures, known: knownIn(score) },
      edges: hasEdges(score) ? edgesOf(score) : undefined,
      findings: await findingsOf(score, shrinkable, phantoms),
    };
    scores.push(data);
    if (!references) continue;
    const truth = await reading.truth();
    const { files } = verdicts.find((one) => one.tool === tool) ?? {};
    const own: Scored = {
      tool,
      references,
      records: files && fits(files, truth, references.right) ? files : undefined,
      shrinkable: tools.some((one) => one.name === tool && one.command) ? shrinkable : undefined,
    };
    scored.push(own);
    data.references = referencesOf(own, truth);
  }
  for (const { tool, message } of unscored)
    for (const name of tool === undefined ? tools.map((one) => one.name) : [tool])
      scores.push({ tool: name, passed: false, failures: [message], known: 0, findings: [] });
  return { scores, scored };
}
