import { edgeKey, endsOf } from '../../model/edge.js';
import type { EdgeData, FindingData, FixtureData } from './data.js';

/** Each mark has a sign or a line of its own, so colour is never the only difference. */
export interface Mark {
  name: string;
  /** Its class in the style sheet. */
  style: string;
  sign: string;
}

/** An edge as it is shown: the oracle's word, and the chosen tool's. */
export interface Link extends EdgeData {
  finding?: FindingData;
  marks: Mark[];
}

const SIGNS = { manual: 'M', observed: 'O', added: '+', removed: '−', phantom: '×', missed: '?' };

/** The language's provenances, strongest first, and then the marks that have a sign. */
export function marksOf({ provenances }: FixtureData): Mark[] {
  return [
    ...provenances.map(({ name, when }) => ({ name, style: when, sign: '' })),
    ...Object.entries(SIGNS).map(([name, sign]) => ({ name, style: name, sign })),
  ];
}

export const needsAttention = ({ drift, finding }: Link): boolean => Boolean(drift ?? finding);

export function linksOf(
  { edges, scores }: FixtureData,
  tool: string,
  all: readonly Mark[],
): Link[] {
  const findings = scores.find((score) => score.tool === tool)?.findings ?? [];
  const missed = new Map(
    findings.filter(({ kind }) => kind === 'missed').map((one) => [edgeKey(endsOf(one)), one]),
  );
  const toLink = (edge: EdgeData, finding: FindingData | undefined): Link => {
    const names = [edge.kind, edge.drift, finding?.kind];
    return { ...edge, finding, marks: all.filter(({ name }) => names.includes(name)) };
  };
  return [
    ...edges.map((edge) => toLink(edge, edge.kind ? missed.get(edgeKey(endsOf(edge))) : undefined)),
    ...findings
      .filter(({ kind }) => kind === 'phantom')
      .map((finding) => toLink({ ...endsOf(finding), sites: [] }, finding)),
  ];
}
