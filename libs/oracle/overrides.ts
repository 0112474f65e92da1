import { findExactFile } from '../files/index.js';
import type { Sources } from '../language/index.js';
import {
  amongFacts,
  applyOverrides,
  describeRecord,
  EDGES,
  LINKS,
  splitFacts,
  toRecords,
  type Edge,
  type EdgeRecord,
  type OverrideConfig,
  type ReferenceOverrides,
} from '../model/index.js';
import { OVERRIDES } from './formats/index.js';

export interface Overrides extends OverrideConfig, ReferenceOverrides {
  /** The file is there and holds no value, as after a save that failed. */
  isBlank?: true;
}

export const blankWarnings = ({ isBlank }: Overrides): string[] =>
  isBlank
    ? [
        `${OVERRIDES.fileName} is empty, so no override applies. Restore it if it had any, or else write {} in it or delete it.`,
      ]
    : [];

/** Which manual edges the oracle derives itself, and which it does not. */
export interface ManualReport {
  derived: EdgeRecord[];
  notDerived: EdgeRecord[];
}

export function namedFiles({ manualEdges = [], suppressedEdges = [] }: OverrideConfig): string[] {
  const entries = [...manualEdges, ...suppressedEdges];
  return [...new Set(entries.flatMap(({ source, target }) => [source, target]))];
}

/** Those of `files` that are not in the fixture. */
export function goneFiles({ sourceRoot, listing }: Sources, files: readonly string[]): string[] {
  if (files.length === 0) return [];
  const listed = new Set(listing.files);
  return files.filter((file) => !listed.has(file) && !findExactFile(sourceRoot, file));
}

/** A manual edge with an end that is gone is left out, since it would be a wrong edge. */
export function mergeOverrides(
  sources: Sources,
  derived: readonly Edge[],
  overrides: Overrides,
): { edges: Edge[]; manual: ManualReport; warnings: string[] } {
  const gone = new Set(goneFiles(sources, namedFiles(overrides)));
  const goneEnd = ({ source, target }: EdgeRecord): string | undefined =>
    [source, target].find((end) => gone.has(end));
  const manual = toRecords(overrides.manualEdges ?? []);
  const suppressedEdges = toRecords(overrides.suppressedEdges ?? []);
  const live = { manualEdges: manual.filter((entry) => !goneEnd(entry)), suppressedEdges };

  const whyIdle = (entry: EdgeRecord): string => {
    if (goneEnd(entry)) return `${goneEnd(entry)} does not exist`;
    const near = derived.find(amongFacts(LINKS, [entry]));
    return near ? `that edge's relation is "${near.relation}"` : 'the oracle derives no such edge';
  };
  const warnings = [
    ...manual
      .filter(goneEnd)
      .map((entry) => `the manual edge ${describeRecord(entry)} is left out: ${whyIdle(entry)}`),
    ...splitFacts(EDGES, suppressedEdges, derived).unmatched.map(
      (entry) => `the suppression of ${describeRecord(entry)} matches nothing: ${whyIdle(entry)}`,
    ),
  ].map((warning) => `${OVERRIDES.fileName}: ${warning}. Correct the entry or remove it.`);

  const { matched, unmatched } = splitFacts(EDGES, live.manualEdges, derived);
  return {
    edges: applyOverrides(derived, live),
    manual: { derived: matched, notDerived: unmatched },
    warnings: [...blankWarnings(overrides), ...warnings],
  };
}
