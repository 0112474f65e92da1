import { MANUAL } from '../language/index.js';
import {
  abridge,
  abridgeGroups,
  count,
  countNames,
  describeDiagnostic,
  describeRecord,
  edgeDriftLines,
  type Brevity,
  type Diagnostic,
  type NameIndex,
} from '../model/index.js';
import { EXPECTED, EXPECTED_REFERENCES } from './formats/index.js';
import type { Generated } from './generate.js';
import { MANUAL_NOTE } from './manual.js';
import { referenceDriftLines, type ReferenceReview, type Review } from './review.js';

const indent = (line: string): string => `  ${line}`;

const diagnosticLines = (diagnostics: readonly Diagnostic[], brevity: Brevity): string[] =>
  abridge(diagnostics, brevity, 'note', describeDiagnostic);

/** Some of each sign, since a renamed target adds many lines and removes as many. */
const changeLines = (lines: readonly string[], brevity: Brevity, noun: string): string[] =>
  abridgeGroups(
    lines,
    brevity,
    (line) => `${line.startsWith('+') ? 'added' : 'removed'} ${noun}`,
    String,
  );

function describeNames(names: NameIndex): string {
  const { resolved, external, unknown } = countNames(names);
  return `${count(resolved, 'reference')}, ${count(external, 'external name')} and ${count(unknown, 'unknown one')}`;
}

export function describeGenerated(name: string, generated: Generated, brevity: Brevity): string[] {
  if ('skipped' in generated) return [`${name}: skipped (${generated.skipped})`];
  const { graph, manual, references } = generated;
  const details = [
    ...(references ? [describeNames(references)] : []),
    ...abridge(
      manual.notDerived,
      brevity,
      'manual edge',
      (edge) => `manual, not derived: ${describeRecord(edge)}`,
    ),
    ...abridge(
      manual.derived,
      brevity,
      'needless override',
      (edge) => `manual, now derived by the oracle (the override can go): ${describeRecord(edge)}`,
    ),
    ...diagnosticLines(graph.diagnostics, brevity),
  ];
  const summary = `${count(graph.edges.length, 'edge')} in ${count(graph.files.length, 'file')}`;
  const note = graph.language === MANUAL ? `. ${MANUAL_NOTE}` : '';
  return [`${name}: ${summary}${note}`, ...details.map(indent)];
}

/** One file of reviewed facts, with the lines that say how it differs. */
interface Reviewed {
  file: string;
  hadExpected: boolean;
  hasChanged?: boolean;
  changes: string[];
}

function reviewedReferences(review: ReferenceReview, brevity: Brevity): Reviewed {
  const changes = changeLines(referenceDriftLines(review), brevity, 'reference');
  return { ...review, file: EXPECTED_REFERENCES, changes };
}

/** `updateCommand` is how this user accepts a change: through Nx or without it. */
export function describeReview(
  name: string,
  review: Review,
  updateCommand: string,
  brevity: Brevity,
): string[] {
  const files: Reviewed[] = [
    {
      ...review,
      file: EXPECTED.fileName,
      changes: changeLines(edgeDriftLines(review), brevity, 'edge'),
    },
    ...(review.references ? [reviewedReferences(review.references, brevity)] : []),
  ];
  const describeChanged = (title: (one: Reviewed) => string): string[] =>
    files
      .filter(({ hasChanged }) => hasChanged)
      .flatMap((one) => [`${name}: ${title(one)}`, ...one.changes.map(indent)]);
  switch (review.status) {
    case 'skipped':
      return [`${name}: skipped (${review.reason})`];
    case 'manual':
      return [`${name}: expected.json is left as it is. ${MANUAL_NOTE}`];
    case 'current':
      return files.map(({ file }) => `${name}: ${file} is up to date`);
    case 'updated':
      return describeChanged(({ file }) => `wrote ${file}`);
    case 'drifted':
      if (review.stale?.length)
        return [
          `${name}: what was frozen is out of date`,
          ...diagnosticLines(review.stale, brevity).map(indent),
          ...files.flatMap(({ changes }) => changes).map(indent),
        ];
      return [
        ...describeChanged(
          (one) => `${one.file} is ${one.hadExpected ? 'out of date' : 'missing'}`,
        ),
        `To accept this, run: ${updateCommand}`,
      ];
  }
}
