import type { EdgeData, FindingData, FixtureData } from './data.js';

/** An edge as it is shown: the oracle's word, and the chosen tool's. */
export interface Link extends EdgeData {
  finding?: FindingData;
}

/** Each mark has a sign or a line of its own, so colour is never the only difference. */
export const MARKS = {
  'module-import': '',
  'runtime-import': '',
  'type-hint': '',
  manual: 'M',
  observed: 'O',
  added: '+',
  removed: '−',
  phantom: '×',
  missed: '?',
};

export type Mark = keyof typeof MARKS;

export const marksOf = ({ kind, drift, finding }: Link): Mark[] =>
  [kind, drift, finding?.kind].filter(Boolean) as Mark[];

export const needsAttention = ({ drift, finding }: Link): boolean => Boolean(drift ?? finding);

export function linksOf({ edges, scores }: FixtureData, tool: string): Link[] {
  const keyOf = ({ source, target }: { source: string; target: string }): string =>
    `${source}\0${target}`;
  const findings = scores.find((score) => score.tool === tool)?.findings ?? [];
  const missed = new Map(
    findings.filter(({ kind }) => kind === 'missed').map((one) => [keyOf(one), one]),
  );
  const phantoms = findings.filter(({ kind }) => kind === 'phantom');
  return [
    ...edges.map((edge) => ({ ...edge, finding: edge.kind ? missed.get(keyOf(edge)) : undefined })),
    ...phantoms.map((finding) => ({
      source: finding.source,
      target: finding.target,
      sites: [],
      finding,
    })),
  ];
}
