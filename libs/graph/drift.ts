import type { Edge, EdgeRecord } from './edge.js';
import { toRecords } from './order.js';
import { splitByMatch } from './overrides.js';

export interface Drift {
  added: Edge[];
  removed: EdgeRecord[];
}

/** Compares as sets, so order and repeats are not drift. */
export function findDrift(expected: readonly EdgeRecord[], edges: readonly Edge[]): Drift {
  return {
    added: splitByMatch(edges, expected).unmatched,
    removed: toRecords(splitByMatch(expected, edges).unmatched),
  };
}

export function hasDrift({ added, removed }: Drift): boolean {
  return added.length + removed.length > 0;
}

/** The first site that gives the edge its provenance. */
export function lineOf({ sites, provenance }: Edge): number | undefined {
  return sites.find((site) => site.provenance === provenance)?.line;
}

/** One line for each change, starting with `+` or `-`. */
export function driftLines({ added, removed }: Drift): string[] {
  const describe = ({ source, target, relation }: EdgeRecord): string =>
    `${source} → ${target}   ${relation}`;
  return [
    ...added.map((edge) => {
      const line = lineOf(edge);
      return `+ ${describe(edge)}${line ? `, line ${line}` : ''}, ${edge.provenance}`;
    }),
    ...removed.map((record) => `- ${describe(record)}`),
  ];
}
