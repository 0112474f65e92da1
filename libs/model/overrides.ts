import { EDGES, toRecords } from './edge-kind.js';
import type { Edge, EdgeRecord } from './edge.js';
import { splitFacts, tidyFacts } from './fact-kind.js';
import { compareRecords } from './order.js';
import { normalizePath } from './paths.js';

export interface OverrideEntry extends EdgeRecord {
  note?: string;
}

export interface OverrideConfig {
  manualEdges?: readonly OverrideEntry[];
  suppressedEdges?: readonly OverrideEntry[];
}

export interface SegmentPartition<Derived extends EdgeRecord = Edge> {
  /** Derived edges that no manual edge names. */
  autoEdges: Derived[];
  /** Derived edges that a manual edge names. */
  matchedManualEdges: Derived[];
  manualEntries: OverrideEntry[];
  /** Manual edges that were not derived. */
  missingManualEntries: OverrideEntry[];
}

export interface MergeResult<Derived extends EdgeRecord = Edge> {
  /** Every derived edge, suppressed or not. */
  autoEdges: Derived[];
  autoRecords: EdgeRecord[];
  manualRecords: EdgeRecord[];
  matchedManualRecords: EdgeRecord[];
  /** The derived edges that are not suppressed, and the manual ones. */
  mergedRecords: EdgeRecord[];
  missingManualEntries: OverrideEntry[];
}

function tidyEntries(entries: readonly OverrideEntry[] = []): OverrideEntry[] {
  const normalized = entries.map((entry) => ({
    ...entry,
    source: normalizePath(entry.source),
    target: normalizePath(entry.target),
  }));
  return tidyFacts(EDGES, normalized);
}

/** Says which derived edges a manual edge names, and which manual edges were not derived. */
export function partitionSegments<Derived extends EdgeRecord>(
  edges: readonly Derived[],
  overrides?: OverrideConfig,
): SegmentPartition<Derived> {
  const manualEntries = tidyEntries(overrides?.manualEdges);
  const { matched, unmatched } = splitFacts(EDGES, edges.toSorted(compareRecords), manualEntries);
  return {
    autoEdges: unmatched,
    matchedManualEdges: matched,
    manualEntries,
    missingManualEntries: splitFacts(EDGES, manualEntries, edges).unmatched,
  };
}

/** The edges of the graph: derived ones that are not suppressed, and manual ones. */
export function applyOverrides<Derived extends EdgeRecord>(
  edges: readonly Derived[],
  overrides?: OverrideConfig,
): (Derived | Edge)[] {
  const kept = splitFacts(EDGES, edges, tidyEntries(overrides?.suppressedEdges)).unmatched;
  const added = toRecords(splitFacts(EDGES, tidyEntries(overrides?.manualEdges), kept).unmatched);
  const manual = added.map((record): Edge => ({ ...record, provenance: 'manual', sites: [] }));
  return [...kept, ...manual].sort(compareRecords);
}

/** Merges derived edges with overrides. Records are unique by source, target and relation. */
export function mergeEdges<Derived extends EdgeRecord>(
  edges: readonly Derived[],
  overrides?: OverrideConfig,
): MergeResult<Derived> {
  const partition = partitionSegments(edges, overrides);
  return {
    autoEdges: edges.toSorted(compareRecords),
    autoRecords: toRecords(edges),
    manualRecords: toRecords(partition.manualEntries),
    matchedManualRecords: toRecords(partition.matchedManualEdges),
    mergedRecords: toRecords(applyOverrides(edges, overrides)),
    missingManualEntries: partition.missingManualEntries,
  };
}
