import { groupBy } from '../collections.js';
import type { Graph } from '../edge.js';
import { compareText } from '../order.js';
import { serializeJson } from '../serialize.js';

/** `{file: [files]}`, with an entry for every file. */
export function formatMap({ files, edges }: Graph): string {
  const bySource = groupBy(edges, ({ source }) => source);
  const sources = [...new Set([...files, ...bySource.keys()])].sort(compareText);
  const targetsOf = (source: string): string[] => [
    ...new Set(bySource.get(source)?.map(({ target }) => target)),
  ];
  return serializeJson(Object.fromEntries(sources.map((source) => [source, targetsOf(source)])));
}
