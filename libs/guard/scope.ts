// Which files and which sites a rule is about.
import {
  compileGlobs,
  isWholeFile,
  whenOf,
  type Edge,
  type Graph,
  type Matcher,
  type Provenance,
  type Site,
} from '../model/index.js';
import type { ImportRule } from './formats/index.js';
import { levelsOf } from './patterns.js';

/** What some files may not import. A list of layers is one of these for each but the highest. */
export interface Boundary {
  isInside: Matcher;
  isForbidden: Matcher;
}

/** The nodes, and the sources that are not read. A rule's patterns may name both. */
export const knownFiles = ({ files, blindSpots = [] }: Graph): string[] => [
  ...files,
  ...blindSpots.filter(isWholeFile).map(({ file }) => file),
];

export function boundariesOf(rule: ImportRule, files: readonly string[]): Boundary[] {
  const { from, forbid, layers } = rule;
  const isFrom = from ? compileGlobs(from) : () => true;
  if (!layers) return forbid ? [{ isInside: isFrom, isForbidden: compileGlobs(forbid) }] : [];
  const levelOf = levelsOf(rule, files);
  return layers.slice(1).map((_, above) => ({
    isInside: (file) => levelOf(file) === above + 1 && isFrom(file),
    isForbidden: (file) => levelOf(file) !== -1 && levelOf(file) <= above,
  }));
}

/** The files among which `noCycles` forbids a cycle. */
export function cycleScope({ noCycles, from }: ImportRule): Matcher {
  const globs = Array.isArray(noCycles) ? noCycles : from;
  return globs ? compileGlobs(globs) : () => true;
}

export function counts(
  { ignoreTypeOnly, ignoreOptional }: ImportRule,
  { provenance = '', optional }: Partial<Site>,
  provenances: readonly Provenance[],
): boolean {
  const isTypeOnly = whenOf(provenances, { provenance }) === 'never';
  return !(ignoreTypeOnly && isTypeOnly) && !(ignoreOptional && optional);
}

/** The edges with only the sites that count. */
export function countedEdges(
  rule: ImportRule,
  { edges }: Graph,
  provenances: readonly Provenance[],
): Edge[] {
  return edges
    .map((edge) => ({
      ...edge,
      sites: edge.sites.filter((site) => counts(rule, site, provenances)),
    }))
    .filter(({ sites }) => sites.length > 0);
}
