import { join } from 'node:path';
import { isFile, writeOutputs, type FixtureLocation } from '../files/index.js';
import { CONFIG_FILE, MANUAL } from '../language/index.js';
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
  REVIEWED,
  serializeEdges,
  serializeReviewed,
  UNREAD_SOURCE,
  type Diagnostic,
  type Drift,
  type EdgeDrift,
  type Graph,
  type ReviewedLine,
} from '../model/index.js';
import { thisCaller } from '../process/index.js';
import { allUnreadSources } from './other-languages.js';
import { readUnlessConflicted, writeIfChanged } from './expected-file.js';
import { EXPECTED, EXPECTED_REFERENCES, resultFiles, type OracleResult } from './formats/index.js';
import { STALE_FROZEN } from './frozen.js';
import { readExpected, readExpectedReferences } from './load.js';
import { openSubject } from './subject.js';

export interface ReferenceReview extends Drift<ReviewedLine> {
  hadExpected: boolean;
  hasChanged: boolean;
}

export interface Review extends EdgeDrift {
  status: 'current' | 'drifted' | 'updated' | 'skipped' | 'manual';
  /** Whether there were reviewed edges to compare with. */
  hadExpected: boolean;
  /** Whether `expected.json` differs, or was written. */
  hasChanged?: boolean;
  /** The same for `expected.references.txt`, if the fixture asks for references. */
  references?: ReferenceReview;
  /** Why it was skipped. */
  reason?: string;
  /** Frozen edges that no longer hold. No update can accept those. */
  stale?: Diagnostic[];
  warnings: string[];
}

export const referenceDriftLines = ({ added, removed }: Drift<ReviewedLine>): string[] => [
  ...added.map((line) => `+ ${line}`),
  ...removed.map((line) => `- ${line}`),
];

function diffPage(name: string, edges: EdgeDrift, references?: Drift<ReviewedLine>): string {
  const section = ({ added, removed }: Drift<unknown>, noun: string, lines: string[]): string[] =>
    lines.length > 0
      ? [`${count(added.length, noun)} added, ${removed.length} removed.`, codeBlock(lines, 'diff')]
      : [];
  const body = [
    ...section(edges, 'edge', edgeDriftLines(edges)),
    ...(references ? section(references, 'reference', referenceDriftLines(references)) : []),
  ];
  return `# ${escapeMarkdown(name)}\n\n${body.join('\n\n') || 'No drift.'}\n`;
}

function compareReferences(
  expected: readonly ReviewedLine[] | undefined,
  reviewed: readonly ReviewedLine[],
): ReferenceReview {
  const drift = findDrift(REVIEWED, expected ?? [], reviewed);
  return { ...drift, hadExpected: !!expected, hasChanged: !expected || hasDrift(drift) };
}

/** A file that nothing compares must not pass for one that holds. */
const uncheckedWarnings = ({ root }: FixtureLocation, reviewed?: ReviewedLine[]): string[] =>
  !reviewed && isFile(join(root, EXPECTED_REFERENCES))
    ? [
        `${EXPECTED_REFERENCES} is not compared. Set "references": true in ${CONFIG_FILE}, or delete the file.`,
      ]
    : [];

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

/** Compares and writes nothing. A fixture that was never reviewed has drifted, even with no edge. */
export function compareWithExpected(
  location: FixtureLocation,
  { graph, reviewed }: Exclude<OracleResult, { skipped: string }>,
): Review {
  const expected = readExpected(location);
  const drift = findDrift(EDGES, expected ?? [], graph.edges);
  const references = reviewed && compareReferences(readExpectedReferences(location), reviewed);
  const stale = graph.diagnostics.filter(({ kind }) => kind === STALE_FROZEN);
  const hasChanged = !expected || hasDrift(drift);
  return {
    status: hasChanged || references?.hasChanged || stale.length > 0 ? 'drifted' : 'current',
    hadExpected: expected !== undefined,
    hasChanged,
    ...drift,
    references,
    stale,
    warnings: uncheckedWarnings(location, reviewed),
  };
}

/** The `oracle-check` target. */
export function checkFixture(
  location: FixtureLocation,
  result: OracleResult,
  target: string,
): Review {
  if ('skipped' in result) return skip(location, target, result);
  if (result.graph.language === MANUAL) return leaveManual(location, target);
  const review = compareWithExpected(location, result);
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, review, review.references) });
  return review;
}

/** The `oracle-update` target. It replaces a conflicted file, but no other that it cannot read. */
export async function updateFixture(
  location: FixtureLocation,
  result: OracleResult,
  target: string,
): Promise<Review> {
  if ('skipped' in result) return skip(location, target, result);
  if (result.graph.language === MANUAL) return leaveManual(location, target);
  const { graph, reviewed } = result;
  const edgesPath = join(location.root, EXPECTED.fileName);
  const namesPath = join(location.root, EXPECTED_REFERENCES);
  const edges = readUnlessConflicted(edgesPath, () => readExpected(location));
  const names = readUnlessConflicted(namesPath, () => reviewed && readExpectedReferences(location));
  const drift = findDrift(EDGES, edges.expected ?? [], graph.edges);
  const references = reviewed && compareReferences(names.expected, reviewed);
  await refuseBlindRemovals(location, drift, graph);
  writeOutputs(location, target, { 'diff.md': diffPage(location.name, drift, references) });

  const hasChanged = writeIfChanged(edgesPath, serializeEdges(graph.edges));
  if (references) references.hasChanged = writeIfChanged(namesPath, serializeReviewed(reviewed));
  return {
    status: hasChanged || references?.hasChanged ? 'updated' : 'current',
    hadExpected: edges.expected !== undefined,
    hasChanged,
    ...drift,
    references,
    warnings: [...edges.warnings, ...names.warnings, ...uncheckedWarnings(location, reviewed)],
  };
}
