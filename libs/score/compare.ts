import { isSkippedFolder } from '../files/index.js';
import { hasExtension, selectedBy, unparsedFilesOf, type Insight } from '../language/index.js';
import { skipsOf } from '../language/registry/index.js';
import {
  amongFacts,
  compareFacts,
  compileGlobs,
  EDGES,
  endsOf,
  groupBy,
  leavesFolder,
  LINKS,
  type Edge,
  type Graph,
  type Pair,
} from '../model/index.js';
import type { Subject } from '../oracle/index.js';
import type { Tool } from './tools.js';

export interface Comparison {
  /** The true edges that the tool has, and those that it lacks. */
  found: Edge[];
  missed: Edge[];
  phantoms: Pair[];
  tolerated: (Pair & { as: string })[];
  /** Whether edges from this file are compared. */
  covers(file: string): boolean;
}

export const kindOfEdge = (edge: Edge): string =>
  edge.observed && edge.sites.every((site) => site.observed) ? 'observed' : edge.provenance;

/** An edge as a tool is asked for it: with its relation only if relations are compared. */
export function asCompared({ compareRelations }: Tool, edge: Pair, usual?: string): Pair {
  return compareRelations ? { ...endsOf(edge), relation: edge.relation ?? usual } : endsOf(edge);
}

/** Whether a path can be an end. A source that does not exist can, since a link to it is wrong. */
function endTest(subject: Subject, graph: Graph): (file: string) => boolean {
  const { wholeListing: listing, language } = subject;
  const ends = new Set([
    ...graph.files,
    ...graph.edges.flatMap(({ source, target }) => [source, target]),
  ]);
  const present = new Set(listing.files);
  const skips = skipsOf(language);
  const isSelected = selectedBy(subject);
  const isSkipped = (file: string): boolean =>
    file
      .split('/')
      .slice(0, -1)
      .some((name) => isSkippedFolder(skips, name)) ||
    [...listing.links, ...listing.environments].some(
      (one) => file === one || file.startsWith(`${one}/`),
    );
  return (file) => {
    if (ends.has(file)) return true;
    if (leavesFolder(file) || isSkipped(file) || !isSelected(file)) return false;
    // A source that is there and is no node was excluded. Any other name that is not there is a package's.
    return hasExtension(file, language.files.extensions) !== present.has(file);
  };
}

export async function compare(
  tool: Tool,
  links: readonly Pair[],
  { subject, graph }: { subject: Subject; graph: Graph },
  insight: () => Promise<Insight>,
): Promise<Comparison> {
  const isClaimed = tool.claims ? compileGlobs(tool.claims) : () => true;
  const unparsed = new Set(unparsedFilesOf(graph));
  const isEnd = endTest(subject, graph);
  const covers = (file: string): boolean => isClaimed(file) && !unparsed.has(file) && isEnd(file);
  const isIgnored = (edge: Edge): boolean =>
    tool.ignoreProvenance?.includes(kindOfEdge(edge)) ?? false;

  // A derived edge has the line, so it stands for a pair that also has a manual one.
  const truth = graph.edges
    .filter(({ source }) => covers(source))
    .sort(
      (left, right) => Number(left.provenance === 'manual') - Number(right.provenance === 'manual'),
    );
  const counted = links
    .filter(({ source, target }) => source !== target && covers(source) && isEnd(target))
    .map((link) => asCompared(tool, link, subject.language.provenances[0]!.relation));
  const kind = tool.compareRelations ? EDGES : LINKS;
  const { found, missed, phantoms } = compareFacts(
    kind,
    truth.filter((edge) => !isIgnored(edge)),
    counted,
  );
  const isLeftOut = amongFacts(LINKS, truth.filter(isIgnored));
  const extra = phantoms.filter((link) => !isLeftOut(link));

  const comparison: Comparison = { found, missed, phantoms: [], tolerated: [], covers };
  const nodes = new Set(graph.files);
  const mayBeAsset = ({ target }: Pair): boolean =>
    !nodes.has(target) && !hasExtension(target, subject.language.files.extensions);
  const known = extra.some((link) => tool.tolerate?.length || mayBeAsset(link))
    ? await insight()
    : undefined;
  const bySource = groupBy(truth, ({ source }) => source);
  for (const link of extra) {
    if (mayBeAsset(link) && known?.importsAsset?.(link.source, link.target)) continue;
    const imported = bySource.get(link.source)?.map(({ target }) => target) ?? [];
    const as = imported.includes(link.target)
      ? undefined
      : tool.tolerate?.find((name) => known?.kinship?.[name]?.(link.source, link.target, imported));
    if (as) comparison.tolerated.push({ ...link, as });
    else comparison.phantoms.push(link);
  }
  return comparison;
}
