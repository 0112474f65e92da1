import type { Edge, Provenance, Site } from './edge.js';
import { comparePlaces, compareText } from './order.js';

/** One place in a file that leads to `target`. */
export interface Mention extends Site {
  target: string;
}

/**
 * One edge for each file that `source` mentions, with every site and the strongest provenance.
 * `provenances` are the language's, strongest first.
 */
export function collectEdges(
  source: string,
  mentions: readonly Mention[],
  provenances: readonly Provenance[],
): Edge[] {
  const names = provenances.map(({ name }) => name);
  const rank = ({ provenance }: Pick<Site, 'provenance'>): number => names.indexOf(provenance);
  const compareSites = (left: Site, right: Site): number =>
    comparePlaces(left, right) ||
    rank(left) - rank(right) ||
    compareText(left.container ?? '', right.container ?? '') ||
    Number(left.optional ?? false) - Number(right.optional ?? false);

  const edges: Edge[] = [];
  const sorted = mentions.toSorted(
    (left, right) => compareText(left.target, right.target) || compareSites(left, right),
  );
  for (const { target, cell, line, container, provenance, observed, optional } of sorted) {
    if (target === source) continue;
    const site: Site = cell
      ? { cell, line, container, provenance }
      : { line, container, provenance };
    if (observed) site.observed = true;
    if (optional) site.optional = true;
    const relation = provenances[rank(site)]?.relation;
    if (relation === undefined)
      throw new TypeError(`${source}:${line}: the provenance "${provenance}" is not declared`);
    const edge = edges.at(-1);
    if (edge?.target !== target) {
      edges.push({ source, target, relation, provenance, sites: [site] });
    } else if (compareSites(site, edge.sites.at(-1)!) !== 0) {
      edge.sites.push(site);
      if (rank(site) < rank(edge)) Object.assign(edge, { relation, provenance });
    }
    if (observed) edges.at(-1)!.observed = true;
  }
  for (const edge of edges) if (edge.sites.every((site) => site.optional)) edge.optional = true;
  return edges;
}
