// The edges that break an import rule.
import {
  chainFrom,
  compileGlobs,
  endsOfWays,
  findTangles,
  LongChains,
  reachedFrom,
  waysTo,
  WaysBack,
  type Edge,
  type Graph,
  type Matcher,
  type Provenance,
} from '../model/index.js';
import { RULES_FILE, type ImportRule } from './formats/index.js';
import { boundariesOf, countedEdges, cycleScope, knownFiles, type Boundary } from './scope.js';
import type { Violation } from './violation.js';

export interface Breach {
  kind: 'import' | 'cycle' | 'ledger';
  edge: Edge;
  /** The file that the rule objects to. */
  target: string;
  message: string;
  /** The steps after the edge. They are found only if it is reported, and long ones are rationed. */
  rest?: () => Edge[] | undefined;
}

export interface Breaches {
  own: Breach[];
  /**
   * The later edges of the forbidden chains whose first edge `isTaken`. An allowlist holds them
   * too, since otherwise all that an allowed import leads to could reach for anything.
   */
  further: (isTaken: (edge: Edge) => boolean) => Breach[];
  /** These are faults of the rule itself, which no row can allow. */
  idle: Violation[];
}

function crossings(
  rule: ImportRule,
  { isInside, isForbidden }: Boundary,
  edges: readonly Edge[],
  isExcepted: Matcher,
): Omit<Breaches, 'idle'> {
  const targets = [...new Set(edges.map(({ target }) => target))];
  const goals = new Set(targets.filter((file) => isForbidden(file) && !isExcepted(file)));
  // A chain ends at an exception. One through another guarded file is reported at that file.
  const ways = rule.transitive
    ? waysTo(edges, goals, (file) => !isInside(file) && !isExcepted(file))
    : new Map<string, Edge>();
  const [ends, long] = [endsOfWays(ways), new LongChains()];
  const offends = ({ target }: Edge): boolean => goals.has(target) || ways.has(target);

  function toBreach(edge: Edge): Breach {
    const end = ends.get(edge.target);
    if (!end)
      return { kind: 'import', edge, target: edge.target, message: `imports ${edge.target}` };
    const rest = (): Edge[] | undefined =>
      long.allows(end.steps, rule) ? chainFrom(edge.target, ways) : undefined;
    return { kind: 'import', edge, target: end.goal, message: `reaches ${end.goal}`, rest };
  }

  const own = edges.filter((edge) => offends(edge) && isInside(edge.source));
  const onward = edges.filter((edge) => offends(edge) && ways.has(edge.source));
  return {
    own: [
      ...own.filter(({ target }) => goals.has(target)),
      ...own.filter(({ target }) => !goals.has(target)),
    ].map(toBreach),
    further(isTaken) {
      const entries = own.filter(isTaken).map(({ target }) => target);
      const reached = reachedFrom(entries, onward);
      return onward
        .filter(({ source }) => reached.has(source))
        .map(toBreach)
        .map((one) => ({ ...one, message: `${one.message}, and a guarded file leads here` }));
    },
  };
}

function tanglesOf(rule: ImportRule, edges: readonly Edge[]): ReturnType<typeof findTangles<Edge>> {
  if (!rule.noCycles) return [];
  const isInside = cycleScope(rule);
  return findTangles(edges.filter(({ source, target }) => isInside(source) && isInside(target)));
}

function cycles(rule: ImportRule, edges: readonly Edge[]): Breach[] {
  const waysBack = new WaysBack();
  return tanglesOf(rule, edges).flatMap((tangle) => {
    let wayBack: ((edge: Edge) => Edge[] | undefined) | undefined;
    return tangle.edges.map((edge): Breach => ({
      kind: 'cycle',
      edge,
      target: edge.target,
      message: `imports ${edge.target}, which leads back to it`,
      rest: () => (wayBack ??= waysBack.within(tangle))(edge),
    }));
  });
}

function checkLedger(
  { ledger = [], name }: ImportRule,
  uses: readonly Edge[],
): Omit<Breaches, 'further'> {
  const [listed, users] = [new Set(ledger), new Set(uses.map(({ source }) => source))];
  return {
    own: uses
      .filter(({ source }) => !listed.has(source))
      .map((edge) => ({
        kind: 'ledger',
        edge,
        target: edge.target,
        message: `imports ${edge.target}, an exception that only the files in the ledger may use`,
      })),
    idle: [...listed]
      .filter((file) => !users.has(file))
      .map((file) => ({
        rule: name,
        kind: 'stale-ledger',
        file: RULES_FILE,
        line: 1,
        message: `${file} no longer needs the exception. Take it out of the ledger`,
      })),
  };
}

export function findBreaches(
  rule: ImportRule,
  graph: Graph,
  provenances: readonly Provenance[],
): Breaches {
  const edges = countedEdges(rule, graph, provenances);
  const isExcepted = compileGlobs(rule.except);
  const boundaries = boundariesOf(rule, knownFiles(graph));
  const crosses = ({ source, target }: Edge): boolean =>
    boundaries.some((one) => one.isInside(source) && one.isForbidden(target));
  const uses = rule.ledger
    ? [...edges.filter(crosses), ...tanglesOf(rule, edges).flatMap((one) => one.edges)]
    : [];
  const ledger = checkLedger(
    rule,
    uses.filter(({ target }) => isExcepted(target)),
  );
  const crossed = boundaries.map((boundary) => crossings(rule, boundary, edges, isExcepted));
  const open = edges.filter(({ target }) => !isExcepted(target));
  return {
    own: [...crossed.flatMap(({ own }) => own), ...cycles(rule, open), ...ledger.own],
    further: (isTaken) => crossed.flatMap(({ further }) => further(isTaken)),
    idle: ledger.idle,
  };
}
