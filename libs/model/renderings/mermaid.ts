import { whenOf, type Edge, type Graph, type Provenance } from '../edge.js';
import { nodeIds } from './nodes.js';

// Mermaid reads HTML, Markdown and its own directives in a label. Entity codes stay text.
const quote = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} ./-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;

const ARROWS = { load: '-->', later: '-.->', never: '-.->|type|' };

export function formatMermaid(graph: Graph, provenances: readonly Provenance[]): string {
  const arrow = (edge: Edge): string => {
    const when = whenOf(provenances, edge);
    return when ? ARROWS[when] : `==>|${quote(edge.relation)}|`;
  };
  const ids = nodeIds(graph);
  const nodes = [...ids].map(([name, id]) => `  ${id}[${quote(name)}]`);
  const edges = graph.edges.map(
    (edge) => `  ${ids.get(edge.source)} ${arrow(edge)} ${ids.get(edge.target)}`,
  );
  return `${['flowchart LR', ...nodes, ...edges].join('\n')}\n`;
}
