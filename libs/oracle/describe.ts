import { MANUAL } from '../language/index.js';
import {
  count,
  describeDiagnostic,
  describeRecord,
  edgeDriftLines,
  type Diagnostic,
} from '../model/index.js';
import type { Generated } from './generate.js';
import { MANUAL_NOTE } from './manual.js';
import type { Review } from './review.js';

const MOST_DIAGNOSTICS = 10;

const indent = (line: string): string => `  ${line}`;

function diagnosticLines(diagnostics: readonly Diagnostic[]): string[] {
  const lines = diagnostics.slice(0, MOST_DIAGNOSTICS).map(describeDiagnostic);
  const more = diagnostics.length - lines.length;
  return more > 0 ? [...lines, `…and ${more} more in graph.json.`] : lines;
}

export function describeGenerated(name: string, generated: Generated): string[] {
  if ('skipped' in generated) return [`${name}: skipped (${generated.skipped})`];
  const { graph, manual } = generated;
  const details = [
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

/** `updateCommand` is how this user accepts a change: through Nx or without it. */
export function describeReview(name: string, review: Review, updateCommand: string): string[] {
  const changes = edgeDriftLines(review).map(indent);
  switch (review.status) {
    case 'skipped':
      return [`${name}: skipped (${review.reason})`];
    case 'manual':
      return [`${name}: expected.json is left as it is. ${MANUAL_NOTE}`];
    case 'current':
      return [`${name}: expected.json is up to date`];
    case 'updated':
      return [`${name}: wrote expected.json`, ...changes];
    case 'drifted':
      if (review.stale?.length)
        return [
          `${name}: what was frozen is out of date`,
          ...diagnosticLines(review.stale).map(indent),
          ...changes,
        ];
      return [
        `${name}: expected.json ${review.hadExpected ? 'is out of date' : 'is missing'}`,
        ...changes,
        `To accept this, run: ${updateCommand}`,
      ];
  }
}
