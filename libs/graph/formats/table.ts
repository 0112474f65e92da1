import type { Graph } from '../edge.js';
import { serializeJson } from '../serialize.js';
import { formatDot } from './dot.js';
import { formatMap } from './map.js';
import { formatMermaid } from './mermaid.js';

export const GRAPH_FORMATS = {
  json: serializeJson,
  map: formatMap,
  dot: formatDot,
  mermaid: formatMermaid,
} satisfies Record<string, (graph: Graph) => string>;

export type GraphFormat = keyof typeof GRAPH_FORMATS;
