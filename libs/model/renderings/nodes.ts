import type { Graph } from '../edge.js';
import { compareText } from '../order.js';

/** An identifier for each file and each end of an override, so that a name is only ever a label. */
export function nodeIds({ files, edges }: Graph): Map<string, string> {
  const names = new Set([...files, ...edges.flatMap(({ source, target }) => [source, target])]);
  return new Map([...names].sort(compareText).map((name, index) => [name, `n${index}`]));
}
