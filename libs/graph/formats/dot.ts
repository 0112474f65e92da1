import type { Edge, Graph } from '../edge.js';
import { nodeIds } from './nodes.js';

const STYLES: Record<Edge['provenance'], string> = {
  'module-import': 'solid',
  'runtime-import': 'dashed',
  'type-hint': 'dotted',
  manual: 'bold',
};

const quote = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;').replaceAll('\n', '\\n')}"`;

export function formatDot(graph: Graph): string {
  const ids = nodeIds(graph);
  const nodes = [...ids].map(([name, id]) => `  ${id} [label=${quote(name)}];`);
  const edges = graph.edges.map(({ source, target, relation, provenance }) => {
    const label = provenance === 'manual' ? `, label=${quote(relation)}` : '';
    return `  ${ids.get(source)} -> ${ids.get(target)} [style=${STYLES[provenance]}${label}];`;
  });
  return ['digraph {', '  rankdir=LR;', '  node [shape=box];', ...nodes, ...edges, '}\n'].join(
    '\n',
  );
}
