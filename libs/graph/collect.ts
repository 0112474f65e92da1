import { PROVENANCES, type DerivedEdge, type Site } from './edge.js';
import { compareText } from './order.js';

/** One place in a file that leads to `target`. */
export interface Reference extends Site {
  target: string;
}

const rank = ({ provenance }: Pick<Site, 'provenance'>): number => PROVENANCES.indexOf(provenance);

const compareSites = (left: Site, right: Site): number =>
  left.line - right.line ||
  rank(left) - rank(right) ||
  compareText(left.container ?? '', right.container ?? '');

/** One edge for each file that `source` refers to, with the strongest provenance and every site. */
export function collectEdges(source: string, references: readonly Reference[]): DerivedEdge[] {
  const edges: DerivedEdge[] = [];
  const sorted = references.toSorted(
    (left, right) => compareText(left.target, right.target) || compareSites(left, right),
  );
  for (const { target, line, container, provenance, observed } of sorted) {
    if (target === source) continue;
    const site: Site = observed
      ? { line, container, provenance, observed }
      : { line, container, provenance };
    const relation = provenance === 'type-hint' ? 'uses' : 'imports';
    const edge = edges.at(-1);
    if (edge?.target !== target) {
      edges.push({ source, target, relation, provenance, sites: [site] });
    } else if (compareSites(site, edge.sites.at(-1)!) !== 0) {
      edge.sites.push(site);
      if (rank(site) < rank(edge)) Object.assign(edge, { relation, provenance });
    }
    if (observed) edges.at(-1)!.observed = true;
  }
  return edges;
}
