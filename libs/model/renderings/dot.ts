import { whenOf, type Graph, type Provenance } from '../edge.js';
import { nodeIds } from './nodes.js';

const STYLES = { load: 'solid', later: 'dashed', never: 'dotted' };

const quote = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;').replaceAll('\n', '\\n')}"`;

export function formatDot(graph: Graph, provenances: readonly Provenance[]): string {
  const ids = nodeIds(graph);
  const nodes = [...ids].map(([name, id]) => `  ${id} [label=${quote(name)}];`);
  const edges = graph.edges.map((edge) => {
    const when = whenOf(provenances, edge);
    const style = when ? STYLES[when] : `bold, label=${quote(edge.relation)}`;
    return `  ${ids.get(edge.source)} -> ${ids.get(edge.target)} [style=${style}];`;
  });
  return ['digraph {', '  rankdir=LR;', '  node [shape=box];', ...nodes, ...edges, '}\n'].join(
    '\n',
  );
}
