import { MANUAL } from '../language/index.js';
import {
  count,
  countNames,
  describeDiagnostic,
  describeRecord,
  edgeDriftLines,
  type Diagnostic,
  type NameIndex,
} from '../model/index.js';
import { EXPECTED, EXPECTED_REFERENCES } from './formats/index.js';
import type { Generated } from './generate.js';
import { MANUAL_NOTE } from './manual.js';
import { referenceDriftLines, type ReferenceReview, type Review } from './review.js';

const MOST_DIAGNOSTICS = 10;
const MOST_REFERENCES = 20;

const indent = (line: string): string => `  ${line}`;

function diagnosticLines(diagnostics: readonly Diagnostic[]): string[] {
  const lines = diagnostics.slice(0, MOST_DIAGNOSTICS).map(describeDiagnostic);
  const more = diagnostics.length - lines.length;
  return more > 0 ? [...lines, `…and ${more} more in graph.json.`] : lines;
}

function describeNames(names: NameIndex): string {
  const { resolved, external, unknown } = countNames(names);
  return `${count(resolved, 'reference')}, ${count(external, 'external name')} and ${count(unknown, 'unknown one')}`;
}

export function describeGenerated(name: string, generated: Generated): string[] {
  if ('skipped' in generated) return [`${name}: skipped (${generated.skipped})`];
  const { graph, manual, references } = generated;
  const details = [
    ...(references ? [describeNames(references)] : []),
    ...manual.notDerived.map((edge) => `manual, not derived: ${describeRecord(edge)}`),
    ...manual.derived.map(
      (edge) => `manual, now derived by the oracle (the override can go): ${describeRecord(edge)}`,
    ),
    ...diagnosticLines(graph.diagnostics),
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

function reviewedReferences(review: ReferenceReview): Reviewed {
  const { added, removed } = review;
  // Some of each, since a renamed target adds many lines and removes as many.
  const first = (lines: string[]): string[] => lines.slice(0, MOST_REFERENCES / 2);
  const shown = referenceDriftLines({ added: first(added), removed: first(removed) });
  const more = added.length + removed.length - shown.length;
  const changes = more > 0 ? [...shown, `…and ${count(more, 'more', 'more')} in diff.md.`] : shown;
  return { ...review, file: EXPECTED_REFERENCES, changes };
}

/** `updateCommand` is how this user accepts a change: through Nx or without it. */
export function describeReview(name: string, review: Review, updateCommand: string): string[] {
  const files: Reviewed[] = [
    { ...review, file: EXPECTED.fileName, changes: edgeDriftLines(review) },
    ...(review.references ? [reviewedReferences(review.references)] : []),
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
          ...diagnosticLines(review.stale).map(indent),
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
