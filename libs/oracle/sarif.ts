// What `check` finds, in the words of a SARIF log.
import { join } from 'node:path';
import { parseJsonTree, readTextFile, type FixtureLocation } from '../files/index.js';
import {
  describeRecord,
  EDGES,
  REVIEWED,
  siteOf,
  splitLines,
  toReviewedLines,
  type EdgeRecord,
  type NameIndex,
  type ReviewedLine,
  type SarifFinding,
  type SarifRule,
} from '../model/index.js';
import { EXPECTED, EXPECTED_REFERENCES } from './formats/index.js';
import type { ReferenceReview, Review } from './review.js';

const ACCEPT = 'If the change is intended, run "fixture-oracle update" and review its diff.';

const driftRules = (noun: string, file: string): Record<'added' | 'removed', SarifRule> => ({
  added: {
    id: `added-${noun}`,
    title: `A new ${noun} is not reviewed`,
    description: `The compiler finds this ${noun}, and ${file} does not have it.`,
    help: ACCEPT,
  },
  removed: {
    id: `removed-${noun}`,
    title: `A reviewed ${noun} is gone`,
    description: `${file} has this ${noun}, and the compiler no longer finds it.`,
    help: ACCEPT,
  },
});
const EDGE_RULES = driftRules('edge', EXPECTED.fileName);
const REFERENCE_RULES = driftRules('reference', EXPECTED_REFERENCES);

const MISSING: SarifRule = {
  id: 'missing-expected',
  title: 'The fixture was never reviewed',
  description: `The fixture lacks ${EXPECTED.fileName} or ${EXPECTED_REFERENCES}, so there is nothing to compare with.`,
  help: 'Run "fixture-oracle update", then review and commit what it writes.',
};
const STALE: SarifRule = {
  id: 'stale-frozen',
  title: 'A frozen fact is stale',
  description: 'The code has changed since this edge or call was observed and frozen.',
  help: 'Run "fixture-oracle observe" and "fixture-oracle crystallize" again, or thaw the scenario.',
};

const missing = (file: string): SarifFinding[] => [
  { rule: MISSING, message: `${file} is missing` },
];

/** The line on which each edge of `expected.json` starts. */
function edgeLines(root: string): Map<string, number> {
  const text = readTextFile(join(root, EXPECTED.fileName)) ?? '';
  const lines = new Map<string, number>();
  let [line, counted] = [1, 0];
  for (const { offset, children = [] } of parseJsonTree(text, EXPECTED.fileName)?.children ?? []) {
    line += splitLines(text.slice(counted, offset)).length - 1;
    counted = offset;
    const fields = children.map(
      (field) => field.children?.map(({ value }): unknown => value) ?? [],
    );
    lines.set(EDGES.key(Object.fromEntries(fields) as EdgeRecord), line);
  }
  return lines;
}

function edgeFindings(root: string, { hadExpected, added, removed }: Review): SarifFinding[] {
  if (!hadExpected) return missing(EXPECTED.fileName);
  const lines = removed.length > 0 ? edgeLines(root) : undefined;
  return [
    ...added.map((edge) => {
      const { cell, line, container } = siteOf(edge) ?? {};
      const message = `${describeRecord(edge)} is not in ${EXPECTED.fileName}`;
      return { rule: EDGE_RULES.added, message, file: edge.source, cell, line, container };
    }),
    ...removed.map((edge) => ({
      rule: EDGE_RULES.removed,
      message: `${describeRecord(edge)} is no longer found`,
      file: EXPECTED.fileName,
      line: lines?.get(EDGES.key(edge)),
    })),
  ];
}

/** The first name that gives each of the lines. */
function placesOf(
  lines: readonly ReviewedLine[],
  names: NameIndex,
): Map<string, Partial<SarifFinding>> {
  const wanted = new Set(lines);
  const places = new Map<string, Partial<SarifFinding>>();
  for (const one of wanted.size > 0 ? names.files : []) {
    for (const use of one.uses) {
      const [text = ''] = toReviewedLines({ ...names, files: [{ ...one, uses: [use] }] });
      const { line, column, container } = use;
      if (wanted.delete(text)) places.set(text, { file: one.file, line, column, container });
    }
  }
  return places;
}

function referenceFindings(
  root: string,
  review: ReferenceReview,
  names: NameIndex,
): SarifFinding[] {
  if (!review.hadExpected) return missing(EXPECTED_REFERENCES);
  const { added, removed } = review;
  const places = placesOf(added, names);
  const text = removed.length > 0 ? readTextFile(join(root, EXPECTED_REFERENCES)) : '';
  const lines = new Map(splitLines(text ?? '').map((one, at) => [REVIEWED.key(one), at + 1]));
  return [
    ...added.map((one) => ({
      ...places.get(one),
      rule: REFERENCE_RULES.added,
      message: `"${one}" is not in ${EXPECTED_REFERENCES}`,
    })),
    ...removed.map((one) => ({
      rule: REFERENCE_RULES.removed,
      message: `"${one}" is no longer found`,
      file: EXPECTED_REFERENCES,
      line: lines.get(REVIEWED.key(one)),
    })),
  ];
}

export function driftFindings(
  { root }: FixtureLocation,
  review: Review,
  names?: NameIndex,
): SarifFinding[] {
  if (review.status !== 'drifted') return [];
  const { stale = [], references } = review;
  return [
    ...stale.map(({ message, file, cell, line }) => ({ rule: STALE, message, file, cell, line })),
    ...edgeFindings(root, review),
    ...(references && names ? referenceFindings(root, references, names) : []),
  ];
}
