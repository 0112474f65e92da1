// A rule holds only if nothing that the oracle did not see could break it.
import {
  acceptedBy,
  blindSpotLines,
  compileGlobs,
  count,
  findTangles,
  foldersAbove,
  groupBy,
  InputError,
  reachedFrom,
  remember,
  reversed,
  sortDiagnostics,
  type BlindSpot,
  type Brevity,
  type Graph,
  type Matcher,
  type Pair,
  type Provenance,
} from '../model/index.js';
import type { Subject } from '../oracle/index.js';
import { RULES_FILE, type ImportRule } from './formats/index.js';
import {
  boundariesOf,
  countedEdges,
  counts,
  cycleScope,
  knownFiles,
  type Boundary,
} from './scope.js';
import { describeViolations, type Violation } from './violation.js';

/** A blind spot, with the files that its unseen edges may join. */
interface Gap {
  spot: BlindSpot;
  sources: string[];
  /** `undefined` if they could be any. */
  targets: string[] | undefined;
}

const PLAIN_PATH = /^[\w@-][\w.@-]*(\/[\w.@-]+)*$/;

function gapsOf(spots: readonly BlindSpot[], files: readonly string[]): Gap[] {
  const under = groupBy(
    files.flatMap((file) => [...foldersAbove(file), `${file}/`].map((place) => ({ place, file }))),
    ({ place }) => place,
  );
  // Most globs are plain paths, and each spot has its own.
  const matching = (globs: readonly string[]): string[] =>
    globs.every((glob) => PLAIN_PATH.test(glob))
      ? [...new Set(globs.flatMap((glob) => under.get(`${glob}/`) ?? []).map(({ file }) => file))]
      : files.filter(compileGlobs(globs));
  const matched = new Map<string, string[]>();
  // A glob stands for itself too, since it may name an asset, which is no node.
  const expand = (globs: string[]): string[] =>
    remember(matched, globs.join('\0'), () => [
      ...matching(globs),
      ...globs.filter((glob) => !/^(!|\*\*)/.test(glob)),
    ]);
  return spots.map((spot) => ({
    spot,
    sources: spot.sources ? matching(spot.sources) : [spot.file],
    targets: spot.targets?.length ? expand(spot.targets) : undefined,
  }));
}

/** The edges that the gaps may hide, each gap as a stop of its own on the way. */
function possibleEdges(gaps: readonly Gap[], files: readonly string[]): Pair[] {
  const stops = new Map<readonly string[], string>();
  const onward: Pair[] = [];
  const inward = gaps.flatMap(({ sources, targets = files }) => {
    const stop = remember(stops, targets, () => {
      const source = `\0${stops.size}`;
      for (const target of targets) onward.push({ source, target });
      return source;
    });
    return sources.map((source) => ({ source, target: stop }));
  });
  return [...inward, ...onward];
}

const orStop =
  (matches: Matcher): Matcher =>
  (file) =>
    file.startsWith('\0') || matches(file);

/** The blind spots that could hide a violation of the rule. */
function spotsInReach(
  rule: ImportRule,
  graph: Graph,
  spots: readonly BlindSpot[],
  provenances: readonly Provenance[],
): BlindSpot[] {
  const files = knownFiles(graph);
  const gaps = gapsOf(
    spots.filter((spot) => counts(rule, spot, provenances)),
    files,
  );
  if (gaps.length === 0) return [];
  const edges = [...countedEdges(rule, graph, provenances), ...possibleEdges(gaps, files)];
  // With a ledger, an import of an exception can be a violation too.
  const isExcepted = compileGlobs(rule.except);
  const mayOffend = (file: string): boolean => rule.ledger !== undefined || !isExcepted(file);

  function crosses({ isInside, isForbidden }: Boundary): (gap: Gap) => boolean {
    const isGoal = (file: string): boolean => isForbidden(file) && mayOffend(file);
    const mayPass = orStop((file) => Boolean(rule.transitive) && !isExcepted(file));
    const near = reachedFrom(files.filter(isInside), edges, mayPass);
    const goals = edges.map(({ target }) => target).filter(isGoal);
    const far = reachedFrom(goals, reversed(edges), mayPass);
    return ({ sources, targets }) =>
      sources.some((file) => near.has(file)) && (targets?.some((file) => far.has(file)) ?? true);
  }

  function closesCycle(isInside: Matcher): (gap: Gap) => boolean {
    const mayPass = orStop((file) => isInside(file) && mayOffend(file));
    const tangles = findTangles(edges.filter((one) => mayPass(one.source) && mayPass(one.target)));
    const tangleOf = new Map(tangles.flatMap((one) => one.files.map((file) => [file, one])));
    return ({ sources, targets }) => {
      const own = sources.filter(isInside);
      if (own.length === 0 || !targets) return own.length > 0;
      // Each source leads to each target by the gap, so a target leads back if they share a tangle.
      const homes = new Set(own.map((file) => tangleOf.get(file)).filter(Boolean));
      return targets.some(
        (file) => homes.has(tangleOf.get(file)) && (own.length > 1 || file !== own[0]),
      );
    };
  }

  const tests = rule.noCycles
    ? [closesCycle(cycleScope(rule))]
    : boundariesOf(rule, files).map(crosses);
  return gaps.filter((gap) => tests.some((test) => test(gap))).map(({ spot }) => spot);
}

/** Why the rules cannot be said to hold, if they cannot. */
export function describeBlindness(
  rules: readonly ImportRule[],
  graph: Graph,
  { config, language }: Subject,
): string[] | undefined {
  const isAccepted = acceptedBy(config.allowUnread);
  const open = (graph.blindSpots ?? []).filter((spot) => !isAccepted(spot));
  const each = rules
    .map((rule) => ({ rule, spots: spotsInReach(rule, graph, open, language.provenances) }))
    .filter(({ spots }) => spots.length > 0);
  if (each.length === 0) return undefined;
  const spots = sortDiagnostics(each.flatMap((one) => one.spots));
  const names = each.map(({ rule }) => `[${rule.name}]`).join(', ');
  return [
    `${count(spots.length, 'blind spot')} could hide a violation of ${names}:`,
    ...blindSpotLines(spots),
    `Mend that, or accept it in ${RULES_FILE}, as in "allowUnread": [${JSON.stringify(spots[0]!.file)}].`,
  ];
}

/** The rules could be checked only in part. `violations` are those of that part. */
export class BlindError extends InputError {
  constructor(
    lines: readonly string[],
    readonly violations: Violation[],
    brevity: Brevity,
  ) {
    const seen = describeViolations(violations, brevity).map((line) => `  ${line}`);
    const title = `What could be read has ${count(violations.length, 'violation')}:`;
    super([...lines, ...(seen.length > 0 ? [title, ...seen] : [])].join('\n'));
  }
}
