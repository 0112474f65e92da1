import type { FixtureLocation } from '../files/index.js';
import {
  AbsentError,
  EDGES,
  findDrift,
  groupBy,
  hasDrift,
  OracleError,
  type Edge,
  type Graph,
} from '../model/index.js';
import {
  isManual,
  MANUAL_NOTE,
  openSubject,
  readExpected,
  STALE_FROZEN,
  type Oracle,
  type Subject,
} from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import {
  kindOfEdge,
  recallScores,
  scoreFixture,
  showFigure,
  toolsFor,
  type Scoring,
} from '../score/index.js';
import type { EdgeData, FixtureData, ScoreData } from './client/data.js';

const MOST_LINES = 6;
const MOST_CHARACTERS = 400;

/** A site's line, and the next ones while a bracket is open. */
function textAt(lines: readonly string[], line: number): string {
  let text = lines[line - 1] ?? '';
  const isOpen = (): boolean => text.split(/[({[]/).length > text.split(/[)}\]]/).length;
  for (let next = line; next < Math.min(lines.length, line - 1 + MOST_LINES) && isOpen(); next += 1)
    text += `\n${lines[next]}`;
  const indent = /^[ \t]*/.exec(text)![0];
  return text
    .split('\n')
    .map((one) => one.replace(indent, ''))
    .join('\n')
    .slice(0, MOST_CHARACTERS);
}

async function edgesOf(
  oracle: Oracle,
  subject: Subject,
  { edges }: Graph,
  added: ReadonlySet<Edge>,
): Promise<EdgeData[]> {
  const each = [...groupBy(edges, ({ source }) => source)].map(async ([source, own]) => {
    const texts = new Map<number | undefined, string[]>();
    for (const cell of new Set(own.flatMap(({ sites }) => sites.map((site) => site.cell))))
      texts.set(cell, (await oracle.readText(subject, source, cell)).split(/\r\n?|\n/));
    return own.map((edge): EdgeData => ({
      source,
      target: edge.target,
      relation: edge.relation,
      kind: kindOfEdge(edge),
      drift: added.has(edge) ? 'added' : undefined,
      sites: edge.sites.map(({ cell, line, container }) => {
        const text = textAt(texts.get(cell)!, line);
        return cell ? [line, text, container, cell] : [line, text, container];
      }),
    }));
  });
  return (await Promise.all(each)).flat();
}

function scoresOf({ results, unscored }: Scoring): ScoreData[] {
  return [
    ...results.map(({ tool, precision, recall, passed, failures, findings, unjudged }) => ({
      tool,
      figures: { precision: showFigure(precision), recall: showFigure(recall) },
      passed,
      failures,
      findings,
      unjudged: unjudged.length,
    })),
    ...unscored.map(({ tool = '', message }) => ({
      tool,
      passed: false,
      failures: [message],
      findings: [],
    })),
  ];
}

async function scoringOf(
  oracle: Oracle,
  subject: Subject,
  graph: Graph,
  isStored: boolean,
): Promise<Scoring> {
  const tools = await toolsFor(subject);
  try {
    if (tools.length === 0) return { results: [], unscored: [] };
    return isStored
      ? await recallScores(subject, subject.caller)
      : await scoreFixture(oracle, subject, graph);
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    return {
      results: [],
      unscored: tools.map(({ name }) => ({
        fixture: subject.name,
        tool: name,
        status: 'failed',
        message: error.message,
      })),
    };
  }
}

/** All that the page shows of a fixture. It writes nothing, and a failure is part of the result. */
export async function collectFixture(
  oracle: Oracle,
  location: FixtureLocation,
  { caller, stored = false }: { caller: Caller; stored?: boolean },
): Promise<FixtureData> {
  const { name } = location;
  try {
    const subject = await openSubject(location, caller);
    const { graph, warnings } = await oracle.generate(subject);
    const { language, files, diagnostics } = graph;
    const expected = readExpected(location);
    const drift = findDrift(EDGES, expected ?? graph.edges, graph.edges);
    const note = expected
      ? diagnostics.find(({ kind }) => kind === STALE_FROZEN)?.message
      : 'expected.json is missing.';
    const removed = drift.removed.map((record): EdgeData => ({
      ...record,
      drift: 'removed',
      sites: [],
    }));
    const edges = [...(await edgesOf(oracle, subject, graph, new Set(drift.added))), ...removed];
    const scores = scoresOf(await scoringOf(oracle, subject, graph, stored));
    return {
      name,
      state: note || hasDrift(drift) ? 'drifted' : 'current',
      note,
      warnings: isManual(subject) ? [MANUAL_NOTE, ...warnings] : warnings,
      language,
      provenances: [...subject.language.provenances],
      files,
      edges,
      scores,
      diagnostics,
    };
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    return {
      name,
      state: error instanceof AbsentError ? 'skipped' : 'failed',
      note: error.message,
      warnings: [],
      provenances: [],
      files: [],
      edges: [],
      scores: [],
      diagnostics: [],
    };
  }
}
