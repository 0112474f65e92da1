import {
  abridge,
  brevityOf,
  count,
  describePlace,
  findCycles,
  focusOn,
  foldToFolders,
  GRAPH_FORMATS,
  InputError,
  shortestChain,
  siteOf,
  type Edge,
  type GraphFormat,
} from '../../../libs/model/index.js';
import { query, type QueryOptions } from '../query.js';
import { conclude, printText } from '../terminal.js';

interface GraphOptions extends QueryOptions {
  format: GraphFormat;
  focus?: string;
  depth: number;
  fold?: number | true;
}

export function graph(dir: string, options: GraphOptions): Promise<void> {
  const { format, json, focus, depth, fold } = options;
  if (json && format !== 'json' && format !== 'map') {
    throw new InputError(`--json asks for JSON, and --format ${format} is not. Drop one of them.`);
  }
  return query(dir, options, ({ graph: whole, fileNamed }, { language: { provenances } }) => {
    const near = focus === undefined ? whole : focusOn(whole, fileNamed(focus), depth);
    const shown = fold ? foldToFolders(near, provenances, fold === true ? undefined : fold) : near;
    printText(GRAPH_FORMATS[format](shown, provenances));
  });
}

const toStep = (edge: Edge): object => ({
  source: edge.source,
  target: edge.target,
  cell: siteOf(edge)?.cell,
  line: siteOf(edge)?.line,
  provenance: edge.provenance,
});

function describeStep(edge: Edge): string {
  const site = siteOf(edge);
  return `${site ? describePlace(edge.source, site) : edge.source} → ${edge.target}   ${edge.provenance}`;
}

/** A path is of most use whole, so it is cut later than a list is. */
function stepLines(steps: readonly Edge[], options: QueryOptions): string[] {
  const brevity = brevityOf(options);
  return abridge(steps, { ...brevity, most: brevity.most * 3 }, 'step', describeStep).map(
    (line) => `  ${line}`,
  );
}

export function why(dir: string, from: string, to: string, options: QueryOptions): Promise<void> {
  return query(dir, options, ({ graph: { edges }, fileNamed }) => {
    const [source, target] = [fileNamed(from), fileNamed(to)];
    const chain = shortestChain(edges, source, target) ?? [];
    const title =
      chain.length > 0
        ? `${source} reaches ${target} in ${count(chain.length, 'step')}:`
        : `${source} does not reach ${target}.`;
    conclude(
      options,
      { from: source, to: target, chain: chain.map(toStep) },
      [title, ...stepLines(chain, options)],
      chain.length === 0,
    );
  });
}

function describeUnlisted(edges: readonly Edge[]): string[] {
  if (!edges[0]) return [];
  return [
    `Cycles that are too long to list go through ${count(edges.length, 'more edge')}, such as ${edges[0].source} → ${edges[0].target}. "why" shows the way back.`,
  ];
}

export function cycles(
  dir: string,
  through: string | undefined,
  options: QueryOptions & { limit: number },
): Promise<void> {
  return query(dir, options, ({ graph: whole, fileNamed }, { language: { provenances } }) => {
    const file = through === undefined ? undefined : fileNamed(through);
    const { cycles: found, unlisted } = findCycles(whole, provenances, file);
    const limit = options.all ? Infinity : options.limit;
    const lines = found
      .slice(0, limit)
      .flatMap(({ loadTime, isUncertain, steps }) => [
        `A cycle of ${steps.length} files, ${loadTime ? '' : isUncertain ? 'perhaps ' : 'not '}at load time:`,
        ...stepLines(steps, options),
      ]);
    const more =
      found.length > limit ? ` The first ${limit} are shown; raise --limit for more.` : '';
    const summary =
      found.length > 0
        ? `${count(found.length, 'cycle')}, ${found.filter(({ loadTime }) => loadTime).length} at load time.${more}`
        : 'No cycles.';
    conclude(
      options,
      {
        cycles: found.map(({ loadTime, isUncertain, steps }) => ({
          loadTime,
          uncertain: isUncertain,
          steps: options.json ? steps.map(toStep) : [],
        })),
        ...(unlisted.length > 0 && { unlisted: unlisted.map(toStep) }),
      },
      [...lines, summary, ...describeUnlisted(unlisted)],
    );
  });
}
