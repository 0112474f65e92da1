import { join } from 'node:path';
import {
  ConflictMarkerError,
  isFile,
  readBytes,
  writeOutputs,
  writeSafely,
  type FixtureLocation,
} from '../files/index.js';
import { MANUAL } from '../language/index.js';
import {
  codeBlock,
  count,
  describeRecord,
  edgeDriftLines,
  EDGES,
  escapeMarkdown,
  findDrift,
  hasDrift,
  InputError,
  serializeEdges,
  UNREAD_SOURCE,
  type Diagnostic,
  type EdgeDrift,
  type EdgeRecord,
  type Graph,
} from '../model/index.js';
import { thisCaller } from '../process/index.js';
import { allUnreadSources } from './detection.js';
import { EXPECTED, resultFiles, type OracleResult } from './formats/index.js';
import { STALE_FROZEN } from './frozen.js';
import { readExpected } from './load.js';
import { openSubject } from './subject.js';

export interface Review extends EdgeDrift {
  status: 'current' | 'drifted' | 'updated' | 'skipped' | 'manual';
  /** Whether there were reviewed edges to compare with. */
  hadExpected: boolean;
  /** Why it was skipped. */
  reason?: string;
  /** Frozen edges that no longer hold. No update can accept those. */
  stale?: Diagnostic[];
  warnings: string[];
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

/** Its `expected.json` is its graph, so there is nothing to compare and nothing to write. */
function leaveManual(location: FixtureLocation, target: string): Review {
  const drift = { added: [], removed: [] };
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, drift) });
  return { status: 'manual', hadExpected: true, ...drift, warnings: [] };
}

/** The oracle has no word on the edges of a file that it does not read, so it deletes none. */
async function refuseBlindRemovals(
  location: FixtureLocation,
  { removed }: EdgeDrift,
  { files }: Graph,
): Promise<void> {
  const nodes = new Set(files);
  if (removed.every(({ source }) => nodes.has(source))) return;
  const subject = await openSubject(location, thisCaller());
  const unread = new Map(allUnreadSources(subject).map((spot) => [spot.file, spot]));
  const lost = removed.filter(({ source }) => unread.has(source));
  const [first] = lost;
  if (!first) return;
  const { kind, message } = unread.get(first.source)!;
  throw new InputError(
    `${EXPECTED.fileName} is left as it is. It has ${count(lost.length, 'edge')} from files that are not read, such as ${describeRecord(first)}. ${kind === UNREAD_SOURCE ? `${message} ` : ''}To keep such edges, run "init --keep-manual", or set "language": "${MANUAL}". To drop them, take them out of the file.`,
  );
}

export type Reviewer = typeof checkFixture | typeof updateFixture;

/** The `oracle-check` target. A fixture that was never reviewed has drifted, even with no edge. */
export function checkFixture(
  location: FixtureLocation,
  result: OracleResult,
  target: string,
): Review {
  if ('skipped' in result) return skip(location, target, result);
  if (result.graph.language === MANUAL) return leaveManual(location, target);
  const expected = readExpected(location);
  const drift = findDrift(EDGES, expected ?? [], result.graph.edges);
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, drift) });
  const stale = result.graph.diagnostics.filter(({ kind }) => kind === STALE_FROZEN);
  const status = expected && !hasDrift(drift) && stale.length === 0 ? 'current' : 'drifted';
  return { status, hadExpected: expected !== undefined, ...drift, stale, warnings: [] };
}

/** The `oracle-update` target. It replaces a conflicted file, but no other that it cannot read. */
export async function updateFixture(
  location: FixtureLocation,
  result: OracleResult,
  target: string,
): Promise<Review> {
  if ('skipped' in result) return skip(location, target, result);
  if (result.graph.language === MANUAL) return leaveManual(location, target);
  const warnings: string[] = [];
  let expected: EdgeRecord[] | undefined;
  try {
    expected = readExpected(location);
  } catch (error) {
    if (!(error instanceof ConflictMarkerError)) throw error;
    warnings.push(`${EXPECTED.fileName} had git conflict markers, and is written anew.`);
  }
  const drift = findDrift(EDGES, expected ?? [], result.graph.edges);
  await refuseBlindRemovals(location, drift, result.graph);
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, drift) });

  const path = join(location.root, EXPECTED.fileName);
  const text = serializeEdges(result.graph.edges);
  const isCurrent = isFile(path) && readBytes(path).toString() === text;
  if (!isCurrent) writeSafely(path, text);
  const status = isCurrent ? 'current' : 'updated';
  return { status, hadExpected: expected !== undefined, ...drift, warnings };
}
