import dagre from '@dagrejs/dagre';

export interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  boxOf: (id: string) => Point & Size;
  pointsOf: (from: string, to: string) => Point[];
}

type Boxes = readonly { id: string; width: number }[];
type Arrows = readonly (readonly [string, string])[];

const COMFORTABLE_WIDTH = 900;

function layOutTowards(rankdir: 'LR' | 'TB', boxes: Boxes, arrows: Arrows): Layout {
  const graph = new dagre.graphlib.Graph().setGraph({
    rankdir,
    nodesep: 16,
    ranksep: rankdir === 'LR' ? 64 : 36,
    edgesep: 14,
    marginx: 12,
    marginy: 12,
  });
  for (const { id, width } of boxes) graph.setNode(id, { width, height: 28 });
  for (const [from, to] of arrows) graph.setEdge(from, to, {});
  dagre.layout(graph as Parameters<typeof dagre.layout>[0]);
  const { width, height } = boxes.length > 0 ? (graph.graph() as Size) : { width: 0, height: 0 };
  return {
    width,
    height,
    boxOf: (id) => graph.node(id) as Point & Size,
    pointsOf: (from, to) => (graph.edge(from, to) as { points: Point[] }).points,
  };
}

/** From left to right, unless that is too wide for a page and from the top down is narrower. */
export function layOut(boxes: Boxes, arrows: Arrows): Layout {
  const across = layOutTowards('LR', boxes, arrows);
  if (across.width <= COMFORTABLE_WIDTH) return across;
  const down = layOutTowards('TB', boxes, arrows);
  return down.width < across.width ? down : across;
}
