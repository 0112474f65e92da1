import {
  chainFrom,
  compileGlobs,
  edgesInCycles,
  uniqueBy,
  waysTo,
  type Edge,
  type Graph,
  type Matcher,
  type Provenance,
} from '../model/index.js';
import { RULES_FILE, type ImportRule } from './formats/index.js';
import { boundariesOf, countedEdges, cycleScope, knownFiles, type Boundary } from './scope.js';
import type { Violation } from './violation.js';

function atEachSite(
  rule: ImportRule,
  kind: string,
  edge: Edge,
  message: string,
  rest: readonly Edge[] = [],
): Violation[] {
  const { source: file, sites } = edge;
  const { target } = rest.at(-1) ?? edge;
  const chain =
    rest.length > 0 ? [file, edge.target, ...rest.map((step) => step.target)] : undefined;
  return sites.map(({ cell, line, container }) => ({
    rule: rule.name,
    kind,
    file,
    cell,
    line,
    container,
    target,
    chain,
    message,
  }));
}

function crossings(
  rule: ImportRule,
  { isInside, isForbidden }: Boundary,
  edges: readonly Edge[],
  isExcepted: Matcher,
): Violation[] {
  const goals = new Set(
    edges.map(({ target }) => target).filter((file) => isForbidden(file) && !isExcepted(file)),
  );
  // A chain ends at an exception. One through another guarded file is reported at that file.
  const ways = rule.transitive
    ? waysTo(edges, goals, (file) => !isInside(file) && !isExcepted(file))
    : new Map<string, Edge>();
  const own = edges.filter(({ source }) => isInside(source));
  return [
    ...own
      .filter(({ target }) => goals.has(target))
      .flatMap((edge) => atEachSite(rule, 'import', edge, `imports ${edge.target}`)),
    ...own
      .filter(({ target }) => ways.has(target))
      .flatMap((edge) => {
        const rest = chainFrom(edge.target, ways);
        return atEachSite(rule, 'import', edge, `reaches ${rest.at(-1)!.target}`, rest);
      }),
  ];
}

/** The edges that are in a cycle, each with the way back. */
function cycleEdges(rule: ImportRule, edges: readonly Edge[]): { edge: Edge; back: Edge[] }[] {
  const isInside = cycleScope(rule);
  return edgesInCycles(edges.filter(({ source, target }) => isInside(source) && isInside(target)));
}

function checkLedger(rule: ImportRule, uses: readonly Edge[]): Violation[] {
  const { ledger, name } = rule;
  if (!ledger) return [];
  const idle = ledger.filter((file) => !uses.some(({ source }) => source === file));
  return [
    ...uses
      .filter(({ source }) => !ledger.includes(source))
      .flatMap((edge) =>
        atEachSite(
          rule,
          'ledger',
          edge,
          `imports ${edge.target}, an exception that only the files in the ledger may use`,
        ),
      ),
    ...idle.map((file) => ({
      rule: name,
      kind: 'stale-ledger',
      file: RULES_FILE,
      line: 1,
      message: `${file} no longer needs the exception. Take it out of the ledger`,
    })),
  ];
}

export function checkImportRule(
  rule: ImportRule,
  graph: Graph,
  provenances: readonly Provenance[],
): Violation[] {
  const edges = countedEdges(rule, graph, provenances);
  const isExcepted = compileGlobs(rule.except);
  const boundaries = boundariesOf(rule, knownFiles(graph));
  const cyclic = (among: readonly Edge[]): ReturnType<typeof cycleEdges> =>
    rule.noCycles ? cycleEdges(rule, among) : [];
  const crossing = edges.filter(({ source, target }) =>
    boundaries.some((one) => one.isInside(source) && one.isForbidden(target)),
  );
  const uses = rule.ledger
    ? [...crossing, ...cyclic(edges).map(({ edge }) => edge)].filter(({ target }) =>
        isExcepted(target),
      )
    : [];
  const violations = [
    ...boundaries.flatMap((boundary) => crossings(rule, boundary, edges, isExcepted)),
    ...cyclic(edges.filter(({ target }) => !isExcepted(target))).flatMap(({ edge, back }) =>
      atEachSite(rule, 'cycle', edge, `imports ${edge.target}, which leads back to it`, back).map(
        (one) => ({ ...one, target: edge.target }),
      ),
    ),
    ...checkLedger(rule, uses),
  ];
  // One statement can name several files.
  return uniqueBy(violations, ({ file, cell, line, kind, message }) =>
    [file, cell, line, kind === 'stale-ledger' ? message : ''].join('\0'),
  );
}
