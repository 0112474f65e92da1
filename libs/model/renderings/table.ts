import type { Graph, Provenance } from '../edge.js';
import { serializeJson } from '../serialize.js';
import { formatDot } from './dot.js';
import { formatMap } from './map.js';
import { formatMermaid } from './mermaid.js';

export const GRAPH_FORMATS = {
  json: serializeJson,
  map: formatMap,
  dot: formatDot,
  mermaid: formatMermaid,
} satisfies Record<string, (graph: Graph, provenances: readonly Provenance[]) => string>;

export type GraphFormat = keyof typeof GRAPH_FORMATS;
