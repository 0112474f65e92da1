import { join } from 'node:path';
import {
  ConflictMarkerError,
  isFile,
  readBytes,
  readJsonFile,
  writeOutputs,
  writeSafely,
  type FixtureLocation,
} from '../files/index.js';
import {
  codeBlock,
  count,
  edgeDriftLines,
  EDGES,
  escapeMarkdown,
  findDrift,
  hasDrift,
  serializeEdges,
  type Diagnostic,
  type EdgeDrift,
  type EdgeRecord,
} from '../model/index.js';
import { EXPECTED, resultFiles, type OracleResult } from './formats/index.js';
import { STALE_FROZEN } from './frozen.js';

export interface Review extends EdgeDrift {
  status: 'current' | 'drifted' | 'updated' | 'skipped';
  /** Whether there were reviewed edges to compare with. */
  hadExpected: boolean;
  /** Why it was skipped. */
  reason?: string;
  /** Frozen edges that no longer hold. No update can accept those. */
  stale?: Diagnostic[];
  warnings: string[];
}

export function readExpected({ root }: FixtureLocation): EdgeRecord[] | undefined {
  return readJsonFile(EXPECTED, join(root, EXPECTED.fileName));
}

function diffPage(name: string, drift: EdgeDrift): string {
  const summary = `${count(drift.added.length, 'edge')} added, ${drift.removed.length} removed.`;
  const body = hasDrift(drift)
    ? `${summary}\n\n${codeBlock(edgeDriftLines(drift), 'diff')}`
    : 'No drift.';
  return `# ${escapeMarkdown(name)}\n\n${body}\n`;
}

function skip(location: FixtureLocation, target: string, result: { skipped: string }): Review {
  writeOutputs(location, target, resultFiles(result));
  return {
    status: 'skipped',
    reason: result.skipped,
    hadExpected: false,
    added: [],
    removed: [],
    warnings: [],
  };
}

/** The `oracle-check` target. A fixture that was never reviewed has drifted, even with no edge. */
export function checkFixture(
  location: FixtureLocation,
  result: OracleResult,
  target: string,
): Review {
  if ('skipped' in result) return skip(location, target, result);
  const expected = readExpected(location);
  const drift = findDrift(EDGES, expected ?? [], result.graph.edges);
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, drift) });
  const stale = result.graph.diagnostics.filter(({ kind }) => kind === STALE_FROZEN);
  const status = expected && !hasDrift(drift) && stale.length === 0 ? 'current' : 'drifted';
  return { status, hadExpected: expected !== undefined, ...drift, stale, warnings: [] };
}

/** The `oracle-update` target. It replaces a conflicted file, but no other that it cannot read. */
export function updateFixture(
  location: FixtureLocation,
  result: OracleResult,
  target: string,
): Review {
  if ('skipped' in result) return skip(location, target, result);
  const warnings: string[] = [];
  let expected: EdgeRecord[] | undefined;
  try {
    expected = readExpected(location);
  } catch (error) {
    if (!(error instanceof ConflictMarkerError)) throw error;
    warnings.push(`${EXPECTED.fileName} had git conflict markers, and is written anew.`);
  }
  const drift = findDrift(EDGES, expected ?? [], result.graph.edges);
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, drift) });

  const path = join(location.root, EXPECTED.fileName);
  const text = serializeEdges(result.graph.edges);
  const isCurrent = isFile(path) && readBytes(path).toString() === text;
  if (!isCurrent) writeSafely(path, text);
  const status = isCurrent ? 'current' : 'updated';
  return { status, hadExpected: expected !== undefined, ...drift, warnings };
}
