import { uniqueBy } from './collections.js';
import { driftLines, type Drift } from './drift.js';
import {
  describeLine,
  edgeKey,
  endsOf,
  type Edge,
  type EdgeRecord,
  type Pair,
  type Site,
} from './edge.js';
import type { FactKind } from './fact-kind.js';
import { recordFields } from './fields.js';
import { compareRecords } from './order.js';
import { closedObject } from './validate.js';

/** A file depends on another. It names whole files, so no cut inside one moves it. */
export const EDGES: FactKind<Pair> = {
  name: 'edges',
  noun: 'edge',
  schema: closedObject({
    ...recordFields,
    relation: recordFields.relation.optional().describe('Only for a tool that compares relations.'),
  }),
  key: edgeKey,
  describe: ({ source, target }) => `${source} → ${target}`,
  anchors: ({ source, target }) => [{ file: source }, { file: target }],
  move: (edge) => edge,
};

/** The same, with two edges taken for one if they join the same files, whatever their relations. */
export const LINKS: FactKind<Pair> = { ...EDGES, key: (edge) => EDGES.key(endsOf(edge)) };

export const describeRecord = (record: EdgeRecord): string =>
  `${EDGES.describe(record)} (${record.relation})`;

/** Sorted, unique, and with the three fields alone. */
export function toRecords(edges: readonly EdgeRecord[]): EdgeRecord[] {
  return uniqueBy(edges, EDGES.key)
    .map(({ source, target, relation }) => ({ source, target, relation }))
    .sort(compareRecords);
}

/** The first site that gives the edge its provenance. */
export function siteOf({ sites, provenance }: Edge): Site | undefined {
  return sites.find((site) => site.provenance === provenance);
}

export type EdgeDrift = Drift<Edge, EdgeRecord>;

export function edgeDriftLines(drift: EdgeDrift): string[] {
  return driftLines(EDGES, drift, (edge) => {
    if (!('sites' in edge)) return [edge.relation];
    const site = siteOf(edge);
    return [edge.relation, ...(site ? [describeLine(site)] : []), edge.provenance];
  });
}
