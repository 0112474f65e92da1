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
import { scoreSchema, type Score, type Scoring } from './result.js';
import { digestFixture, toolsFor } from './score.js';

const FILE = 'score.json';
const storedSchema = z.object({ results: z.array(scoreSchema) });

function readScores(location: FixtureLocation, target = TARGETS.score): Score[] {
  const path = join(outputFolder(location, target), FILE);
  return isFile(path) ? readOutput(storedSchema, path).results : [];
}

/** With `only`, the stored scores of other tools stay. */
export function writeScores(
  location: FixtureLocation,
  target: string,
  fresh: readonly Score[],
  only?: readonly string[],
): void {
  const others = only
    ? readScores(location, target).filter(({ tool }) => !only.includes(tool))
    : [];
  const results = [...others, ...fresh].sort((left, right) => compareText(left.tool, right.tool));
  writeOutputs(location, target, { [FILE]: serializeJson({ version: 1, results }) });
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
      if (!score)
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
