import { PROVENANCES, type DerivedEdge, type Site } from './edge.js';
import { compareText, groupBy } from './order.js';

/** One place in a file that leads to `target`. */
export interface Reference extends Site {
  target: string;
}

const rank = ({ provenance }: Site): number => PROVENANCES.indexOf(provenance);

const compareSites = (left: Site, right: Site): number =>
  left.line - right.line ||
  rank(left) - rank(right) ||
  compareText(left.container ?? '', right.container ?? '');

/** One edge for each file that `source` refers to, with the strongest provenance and every site. */
export function collectEdges(source: string, references: readonly Reference[]): DerivedEdge[] {
  const byTarget = groupBy(references, ({ target }) => target);
  byTarget.delete(source);
  return [...byTarget]
    .sort(([left], [right]) => compareText(left, right))
    .map(([target, group]) => {
      const sites = group
        .sort(compareSites)
        .filter((site, index) => index === 0 || compareSites(site, group[index - 1]!) !== 0)
        .map(({ line, container, provenance }) => ({ line, container, provenance }));
      const { provenance } = sites.reduce((best, site) => (rank(site) < rank(best) ? site : best));
      const relation = provenance === 'type-hint' ? 'uses' : 'imports';
      return { source, target, relation, provenance, sites };
    });
}
