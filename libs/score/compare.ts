import {
  compileGlobs,
  isSkippedFolder,
  pairKey,
  type Pair,
  type Tolerance,
} from '../fixture/index.js';
import {
  compareText,
  groupBy,
  leavesFolder,
  uniqueBy,
  type Edge,
  type Graph,
} from '../graph/index.js';
import type { Subject } from '../oracle/index.js';
import { hasExtension, selectedBy, type Insight } from '../runner/index.js';
import type { Tool } from './tools.js';

export interface Comparison {
  /** The true edges that the tool has, and those that it lacks. */
  found: Edge[];
  missed: Edge[];
  phantoms: Pair[];
  tolerated: (Pair & { as: Tolerance })[];
  /** Whether edges from this file are compared. */
  covers(file: string): boolean;
}

export const plainKey = ({ source, target }: Pair): string => pairKey({ source, target });

export const kindOfEdge = (edge: Edge): NonNullable<Tool['ignoreProvenance']>[number] =>
  edge.observed && edge.sites.every((site) => site.observed) ? 'observed' : edge.provenance;

/** Whether a path can be an end. A source that does not exist can, since a link to it is wrong. */
function endTest(subject: Subject, graph: Graph): (file: string) => boolean {
  const { listing, language } = subject;
  const ends = new Set([
    ...graph.files,
    ...graph.edges.flatMap(({ source, target }) => [source, target]),
  ]);
  const present = new Set(listing.files);
  const isSelected = selectedBy(subject);
  const isSkipped = (file: string): boolean =>
    file.split('/').slice(0, -1).some(isSkippedFolder) ||
    [...listing.links, ...listing.environments].some(
      (one) => file === one || file.startsWith(`${one}/`),
    );
  return (file) => {
    if (ends.has(file)) return true;
    if (leavesFolder(file) || isSkipped(file) || !isSelected(file)) return false;
    // A source that is there and is no node was excluded. Any other name that is not there is a package's.
    return hasExtension(file, language.extensions) !== present.has(file);
  };
}

export async function compare(
  tool: Tool,
  links: readonly Pair[],
  { subject, graph }: { subject: Subject; graph: Graph },
  insight: () => Promise<Insight>,
): Promise<Comparison> {
  const isClaimed = tool.claims ? compileGlobs(tool.claims) : () => true;
  const unparsed = new Set(
    graph.diagnostics.filter(({ kind }) => kind === 'unparsed').map(({ file }) => file),
  );
  const isEnd = endTest(subject, graph);
  const covers = (file: string): boolean => isClaimed(file) && !unparsed.has(file) && isEnd(file);
  const keyOf = tool.compareRelations ? pairKey : plainKey;
  const isIgnored = (edge: Edge): boolean =>
    tool.ignoreProvenance?.includes(kindOfEdge(edge)) ?? false;

  // A derived edge has the line, so it stands for a pair that also has a manual one.
  const truth = graph.edges
    .filter(({ source }) => covers(source))
    .sort(
      (left, right) => Number(left.provenance === 'manual') - Number(right.provenance === 'manual'),
    );
  const wanted = uniqueBy(
    truth.filter((edge) => !isIgnored(edge)),
    keyOf,
  );
  const counted = links
    .filter(({ source, target }) => source !== target && covers(source) && isEnd(target))
    .map(({ source, target, relation = 'imports' }): Pair =>
      tool.compareRelations ? { source, target, relation } : { source, target },
    );
  const reported = new Set(counted.map(keyOf));
  const allowed = new Set([...truth.map(keyOf), ...truth.filter(isIgnored).map(plainKey)]);
  const byKey = (left: Pair, right: Pair): number => compareText(keyOf(left), keyOf(right));
  const extra = uniqueBy(counted, keyOf)
    .filter((link) => !allowed.has(keyOf(link)) && !allowed.has(plainKey(link)))
    .sort(byKey);

  const comparison: Comparison = {
    found: wanted.filter((edge) => reported.has(keyOf(edge))),
    missed: wanted.filter((edge) => !reported.has(keyOf(edge))).sort(byKey),
    phantoms: [],
    tolerated: [],
    covers,
  };
  const nodes = new Set(graph.files);
  const mayBeAsset = ({ target }: Pair): boolean =>
    !nodes.has(target) && !hasExtension(target, subject.language.extensions);
  const known = extra.some((link) => tool.tolerate?.length || mayBeAsset(link))
    ? await insight()
    : undefined;
  const bySource = groupBy(truth, ({ source }) => source);
  for (const link of extra) {
    if (mayBeAsset(link) && known?.importsAsset?.(link.source, link.target)) continue;
    const imported = bySource.get(link.source)?.map(({ target }) => target) ?? [];
    const as = imported.includes(link.target)
      ? undefined
      : tool.tolerate?.find((kind) => known?.kinship[kind](link.source, link.target, imported));
    if (as) comparison.tolerated.push({ ...link, as });
    else comparison.phantoms.push(link);
  }
  return comparison;
}
