import type { Edge, Graph } from '../edge.js';
import { nodeIds } from './nodes.js';

// Mermaid reads HTML, Markdown and its own directives in a label. Entity codes stay text.
const quote = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} ./-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;

function arrow({ provenance, relation }: Edge): string {
  if (provenance === 'module-import') return '-->';
  if (provenance === 'manual') return `==>|${quote(relation)}|`;
  return provenance === 'type-hint' ? '-.->|type|' : '-.->';
}

export function formatMermaid(graph: Graph): string {
  const ids = nodeIds(graph);
  const nodes = [...ids].map(([name, id]) => `  ${id}[${quote(name)}]`);
  const edges = graph.edges.map(
    (edge) => `  ${ids.get(edge.source)} ${arrow(edge)} ${ids.get(edge.target)}`,
  );
  return `${['flowchart LR', ...nodes, ...edges].join('\n')}\n`;
}
