import { recordKey, type DerivedEdge, type Edge, type EdgeRecord } from './edge.js';
import { compareRecords, toRecords, uniqueBy } from './order.js';
import { normalizePath } from './paths.js';

export interface OverrideEntry extends EdgeRecord {
  note?: string;
}

export interface OverrideConfig {
  manualEdges?: readonly OverrideEntry[];
  suppressedEdges?: readonly OverrideEntry[];
}

export interface SegmentPartition<Derived extends EdgeRecord = DerivedEdge> {
  /** Derived edges that no manual edge names. */
  autoEdges: Derived[];
  /** Derived edges that a manual edge names. */
  matchedManualEdges: Derived[];
  manualEntries: OverrideEntry[];
  /** Manual edges that were not derived. */
  missingManualEntries: OverrideEntry[];
}

export interface MergeResult<Derived extends EdgeRecord = DerivedEdge> {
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
  return uniqueBy(normalized, recordKey).sort(compareRecords);
}

/** Splits `items` into those that `others` has too and those that it lacks. */
export function splitByMatch<Item extends EdgeRecord>(
  items: readonly Item[],
  others: readonly EdgeRecord[],
): { matched: Item[]; unmatched: Item[] } {
  if (items.length === 0 || others.length === 0) return { matched: [], unmatched: [...items] };
  const keys = new Set(others.map(recordKey));
  return {
    matched: items.filter((item) => keys.has(recordKey(item))),
    unmatched: items.filter((item) => !keys.has(recordKey(item))),
  };
}

/** Says which derived edges a manual edge names, and which manual edges were not derived. */
export function partitionSegments<Derived extends EdgeRecord>(
  edges: readonly Derived[],
  overrides?: OverrideConfig,
): SegmentPartition<Derived> {
  const manualEntries = tidyEntries(overrides?.manualEdges);
  const { matched, unmatched } = splitByMatch(edges.toSorted(compareRecords), manualEntries);
  return {
    autoEdges: unmatched,
    matchedManualEdges: matched,
    manualEntries,
    missingManualEntries: splitByMatch(manualEntries, edges).unmatched,
  };
}

/** The edges of the graph: derived ones that are not suppressed, and manual ones. */
export function applyOverrides<Derived extends EdgeRecord>(
  edges: readonly Derived[],
  overrides?: OverrideConfig,
): (Derived | Edge)[] {
  const kept = splitByMatch(edges, tidyEntries(overrides?.suppressedEdges)).unmatched;
  const added = toRecords(splitByMatch(tidyEntries(overrides?.manualEdges), kept).unmatched);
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
