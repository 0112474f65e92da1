import { join } from 'node:path';
import * as z from 'zod';
import {
  digestValue,
  isFile,
  outputFolder,
  readJsonFile,
  readOutput,
  writeOutputs,
  type FixtureLocation,
} from '../files/index.js';
import { AbsentError, compareText, InputError, serializeJson } from '../model/index.js';
import { openSubject, TARGETS } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { digestTool } from './identity.js';
import { verdictRecordSchema, type VerdictRecord } from './references/record.js';
import { scoreSchema, type FreshScoring, type Score, type Scoring } from './result.js';
import { digestFixture, toolsFor } from './score.js';
import { ownTruthOf } from './tools.js';

const FILE = 'score.json';
const storedSchema = z.object({ results: z.array(scoreSchema) });
const VERDICTS_FILE = 'verdicts.json';
const verdictsSchema = z.object({ verdicts: z.array(verdictRecordSchema) });

function readScores(location: FixtureLocation, target = TARGETS.score): Score[] {
  const path = join(outputFolder(location, target), FILE);
  return isFile(path) ? readOutput(storedSchema, path).results : [];
}

/** The verdict on each name, for the tools that were scored on references. */
export function readVerdicts(location: FixtureLocation, target = TARGETS.score): VerdictRecord[] {
  const path = join(outputFolder(location, target), VERDICTS_FILE);
  return isFile(path) ? readOutput(verdictsSchema, path).verdicts : [];
}

/** With `only`, the stored scores of other tools stay. */
export function writeScores(
  location: FixtureLocation,
  target: string,
  fresh: FreshScoring,
  only?: readonly string[],
): void {
  const withOthers = <One extends { tool: string }>(
    own: readonly One[],
    read: (location: FixtureLocation, target: string) => One[],
  ): One[] =>
    [
      ...(only ? read(location, target).filter(({ tool }) => !only.includes(tool)) : []),
      ...own,
    ].sort((left, right) => compareText(left.tool, right.tool));
  const results = withOthers(fresh.results, readScores);
  const verdicts = withOthers(fresh.verdicts, readVerdicts);
  writeOutputs(location, target, {
    [FILE]: serializeJson({ version: 1, results }),
    ...(verdicts.length > 0 && { [VERDICTS_FILE]: JSON.stringify({ version: 1, verdicts }) }),
  });
}

/** What `score --json` printed earlier, or a `score.json`. */
export function readEarlierScores(path: string): Score[] {
  const schema = z.object({
    results: z.array(z.union([scoreSchema, z.object({ error: z.string() })])),
  });
  const earlier = readJsonFile({ schema, whenEmpty: {} }, path);
  if (earlier) return earlier.results.filter((one) => 'precision' in one);
  throw new InputError(
    `${path}: no such file. To make one, run: fixture-oracle score --summary --json`,
  );
}

/** A fixture's stored scores that still describe it and its tools. It runs no tool. */
export async function recallScores(
  location: FixtureLocation,
  caller: Caller,
  names?: readonly string[],
): Promise<Scoring> {
  const { name: fixture, workspaceRoot } = location;
  const scoring: Scoring = { results: [], unscored: [] };
  try {
    const subject = await openSubject(location, caller);
    const stored = readScores(location);
    const digest = await digestFixture(subject);
    for (const tool of await toolsFor(subject, names)) {
      const score = stored.find((one) => one.tool === tool.name);
      const entry = { fixture, tool: tool.name };
      const message = ownTruthOf(tool, subject.language);
      if (message) scoring.unscored.push({ ...entry, status: 'skipped', message });
      else if (!score)
        scoring.unscored.push({ ...entry, status: 'missing', message: 'it has not been scored' });
      else if (score.digest === digestValue([digest, digestTool(tool, workspaceRoot)]))
        scoring.results.push(score);
      else
        scoring.unscored.push({
          ...entry,
          status: 'stale',
          message: 'the fixture or the tool changed after it was scored',
        });
    }
  } catch (error) {
    if (!(error instanceof AbsentError)) throw error;
    scoring.unscored.push({ fixture, status: 'skipped', message: error.summary });
  }
  return scoring;
}
