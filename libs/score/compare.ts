import { extname } from 'node:path';
import { isSkippedFolder } from '../files/index.js';
import {
  hasExtension,
  selectedBy,
  sourceEndings,
  unparsedFilesOf,
  type Insight,
} from '../language/index.js';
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
  spotHiding,
  toDiagnostic,
  type Diagnostic,
  type Edge,
  type Graph,
  type Pair,
} from '../model/index.js';
import { isManual, type Subject } from '../oracle/index.js';
import type { Tool } from './tools.js';

export interface Comparison {
  /** The true edges that the tool has, and those that it lacks. */
  found: Edge[];
  missed: Edge[];
  phantoms: Pair[];
  tolerated: (Pair & { as: string })[];
  /** The tool's edges that lie in a blind spot. They are neither right nor wrong. */
  unjudged: (Pair & { diagnostic: Diagnostic })[];
  /** Whether edges from this file are compared. */
  covers: (file: string) => boolean;
}

export const kindOfEdge = (edge: Edge): string =>
  edge.observed && edge.sites.every((site) => site.observed) ? 'observed' : edge.provenance;

/** Whether `ignoreProvenance` spares a tool from finding an edge. */
export function isIgnored({ ignoreProvenance: ignored = [] }: Tool, edge: Edge): boolean {
  if (ignored.includes(kindOfEdge(edge))) return true;
  const needed = edge.sites.filter(({ optional }) => !optional);
  return (
    ignored.includes('optional') &&
    needed.length < edge.sites.length &&
    needed.every(({ provenance }) => ignored.includes(provenance))
  );
}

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
  // A manual fixture's sources are known only by the edges that it has.
  const endings = isManual(subject)
    ? [...new Set(graph.edges.map(({ target }) => extname(target)))].filter(Boolean)
    : sourceEndings(subject);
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
    return hasExtension(file, endings) !== present.has(file);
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

  // A derived edge has the line, so it stands for a pair that also has a manual one.
  const truth = graph.edges
    .filter(({ source }) => covers(source))
    .sort(
      (left, right) => Number(left.provenance === 'manual') - Number(right.provenance === 'manual'),
    );
  const hiding = spotHiding(graph.blindSpots ?? []);
  const present = new Set(subject.listing.files.filter(selectedBy(subject)));
  const isCompared = ({ source, target }: Pair): boolean => covers(source) && isEnd(target);
  const isBlind = (link: Pair): boolean =>
    isClaimed(link.source) && present.has(link.target) && hiding(link) !== undefined;
  const usual = subject.language.provenances[0]?.relation ?? 'imports';
  const counted = links
    .filter((link) => link.source !== link.target && (isCompared(link) || isBlind(link)))
    .map((link) => asCompared(tool, link, usual));
  const { found, missed, phantoms } = compareFacts(
    tool.compareRelations ? EDGES : LINKS,
    truth.filter((edge) => !isIgnored(tool, edge)),
    counted,
  );
  const isLeftOut = amongFacts(
    LINKS,
    truth.filter((edge) => isIgnored(tool, edge)),
  );
  const extra = phantoms.filter((link) => !isLeftOut(link));

  const comparison: Comparison = {
    found,
    missed,
    phantoms: [],
    tolerated: [],
    unjudged: [],
    covers,
  };
  const kinship = extra.length > 0 && tool.tolerate?.length ? (await insight()).kinship : undefined;
  const bySource = groupBy(truth, ({ source }) => source);
  for (const link of extra) {
    const imported = bySource.get(link.source)?.map(({ target }) => target) ?? [];
    const isNew = !imported.includes(link.target);
    const as = isNew
      ? tool.tolerate?.find((name) => kinship?.[name]?.(link.source, link.target, imported))
      : undefined;
    if (as) comparison.tolerated.push({ ...link, as });
    else if (isNew && isBlind(link))
      comparison.unjudged.push({ ...link, diagnostic: toDiagnostic(hiding(link)!) });
    else comparison.phantoms.push(link);
  }
  return comparison;
}
