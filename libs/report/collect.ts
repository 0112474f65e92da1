import type { FixtureLocation } from '../files/index.js';
import { AbsentError, OracleError, shellWord, toReviewedLines } from '../model/index.js';
import {
  compareWithExpected,
  isManual,
  MANUAL_NOTE,
  openSubject,
  wantsReferences,
  type Oracle,
  type Review,
  type Subject,
} from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { kindOfEdge, needsNames, pathOfFixture, toolsFor } from '../score/index.js';
import type { EdgeData, FixtureData } from './client/data.js';
import { driftOf } from './drift.js';
import { Reading } from './reading.js';
import { scoresOf, scoringOf } from './scores.js';
import { sourcesOf } from './sources.js';

export interface CollectOptions {
  caller: Caller;
  stored?: boolean;
  /** What the page's commands need after their own arguments, such as the choice of a toolchain. */
  commandOptions?: readonly string[];
}

type Contents = Omit<FixtureData, 'name' | 'path' | 'workspace' | 'options'>;

async function edgesOf(reading: Reading, { added, removed }: Review): Promise<EdgeData[]> {
  const isNew = new Set<unknown>(added);
  const present = reading.graph.edges.map(async (edge): Promise<EdgeData> => ({
    source: edge.source,
    target: edge.target,
    relation: edge.relation,
    kind: kindOfEdge(edge),
    drift: isNew.has(edge) ? 'added' : undefined,
    sites: await reading.sitesOf(edge),
  }));
  const gone = removed.map((record): EdgeData => ({ ...record, drift: 'removed', sites: [] }));
  return [...(await Promise.all(present)), ...gone];
}

async function contentsOf(oracle: Oracle, subject: Subject, isStored: boolean): Promise<Contents> {
  const tools = await toolsFor(subject);
  const isReviewed = wantsReferences(subject);
  const derivation = await oracle.derive(subject, {
    references: isReviewed || (subject.language.hasReferences && tools.some(needsNames)),
  });
  const generation = await oracle.merge(subject, derivation);
  const { graph, references, warnings } = generation;
  const reading = new Reading(oracle, subject, derivation, generation);

  const reviewed = isReviewed ? toReviewedLines(references!) : undefined;
  const review = compareWithExpected(subject, { graph, reviewed });
  const drift = driftOf(review, pathOfFixture(subject));
  const { scores, scored } = await scoresOf(
    reading,
    tools,
    await scoringOf(reading, tools, isStored),
  );
  return {
    state: drift ? 'drifted' : 'current',
    drift,
    warnings: [...(isManual(subject) ? [MANUAL_NOTE] : []), ...warnings, ...review.warnings],
    language: graph.language,
    provenances: [...subject.language.provenances],
    files: graph.files,
    // With no expected.json every edge would be marked as new, which says nothing.
    edges: await edgesOf(reading, review.hadExpected ? review : { ...review, added: [] }),
    sources: references ? sourcesOf(await reading.truth(), scored) : [],
    scores,
    diagnostics: references?.diagnostics ?? graph.diagnostics,
  };
}

/** All that the page shows of a fixture. It writes nothing, and a failure is part of the result. */
export async function collectFixture(
  oracle: Oracle,
  location: FixtureLocation,
  { caller, stored = false, commandOptions = [] }: CollectOptions,
): Promise<FixtureData> {
  const identity = {
    name: location.name,
    path: pathOfFixture(location),
    workspace: location.workspaceRoot,
    options: commandOptions.map(shellWord).join(' '),
  };
  try {
    const subject = await openSubject(location, caller);
    return { ...identity, ...(await contentsOf(oracle, subject, stored)) };
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    return {
      ...identity,
      state: error instanceof AbsentError ? 'skipped' : 'failed',
      note: error.message,
      ...{ warnings: [], provenances: [], files: [], edges: [], sources: [] },
      ...{ scores: [], diagnostics: [] },
    };
  }
}
