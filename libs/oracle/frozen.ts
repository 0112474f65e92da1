import { FROZEN, readFrozen, type FrozenEdge } from '../crystallize/formats/index.js';
import {
  readSource,
  unparsedFilesOf,
  type Derivation,
  type Outline,
  type Statement,
} from '../language/index.js';
import { collectEdges, groupBy, remember, type Diagnostic, type Edge } from '../model/index.js';
import type { Subject } from './subject.js';

export const STALE_FROZEN = 'stale-frozen';

interface Outliner {
  outline(subject: Subject, file: string): Promise<Outline>;
}

export interface CodeSite {
  line: number;
  endLine: number;
  container: string | null;
  code: string;
}

/** Spacing counts only in quotes. */
const toOneLine = (code: string): string =>
  code
    .replace(/(["'])(?:\\.|(?!\1)[^\\\r\n])*\1|\s+/g, (text, quote) => (quote ? text : ' '))
    .trim();

/** Each statement of a file, outer ones first. Of a compound one, only its head is the code. */
export async function codeSites(
  compiler: Outliner,
  subject: Subject,
  file: string,
): Promise<CodeSite[]> {
  const bytes = readSource(subject, file);
  const { statements, definitions } = await compiler.outline(subject, file);
  const starts = [...bytes.toString('latin1').matchAll(/\r\n?|\n/g)].map(({ index }) => index);
  const lineAt = (offset: number): number => starts.findLastIndex((start) => start < offset) + 2;
  const visit = ({ start, end, blocks }: Statement): CodeSite[] => {
    const head = bytes.subarray(start, blocks[0]?.[0]?.start ?? end).toString();
    const line = lineAt(start);
    const container =
      definitions.findLast(
        (one) => one.kind !== 'variable' && one.line < line && line <= one.endLine,
      )?.name ?? null;
    return [
      { line, endLine: lineAt(end), container, code: toOneLine(head) },
      ...blocks.flat().flatMap(visit),
    ];
  };
  return statements.flatMap(visit);
}

type Wording = Pick<CodeSite, 'container' | 'code'>;

export const twinsOf = (sites: readonly CodeSite[], { container, code }: Wording): CodeSite[] =>
  sites.filter((one) => one.code === code && one.container === container);

/** Joins the frozen edges to the derived ones. One whose site or target is gone is left out. */
export async function addFrozenEdges(
  compiler: Outliner,
  subject: Subject,
  derivation: Derivation,
): Promise<Derivation> {
  const frozen = Object.values(readFrozen(subject)).flatMap(({ edges }) => edges);
  if (frozen.length === 0) return derivation;
  const unparsed = unparsedFilesOf(derivation);
  const nodes = new Set(derivation.files);
  const sites = new Map<string, Promise<CodeSite[]>>();
  const stale: Diagnostic[] = [];
  const live: (FrozenEdge & CodeSite)[] = [];
  for (const edge of frozen) {
    const { source, target, code, among } = edge;
    const isReadable = nodes.has(source) && !unparsed.includes(source);
    const all = isReadable
      ? await remember(sites, source, () => codeSites(compiler, subject, source))
      : [];
    const twins = twinsOf(all, edge);
    // With more or fewer of them, nothing says which one is which.
    const site = !among ? twins[0] : twins.length === among[1] ? twins[among[0] - 1] : undefined;
    if (site && nodes.has(target)) live.push({ ...edge, ...site });
    else {
      const cause = site ? `${target} is gone` : `the code that loaded it has changed (${code})`;
      const message = `${FROZEN.fileName} has the edge to ${target}, but ${cause}. Run observe and crystallize again, or thaw.`;
      stale.push({ kind: STALE_FROZEN, file: source, line: site?.line ?? 1, message });
    }
  }

  const { provenances } = subject.language;
  const { name: provenance } = provenances.find(({ when }) => when === 'later') ?? provenances[0]!;
  const added = groupBy(live, ({ source }) => source);
  const edges = [...added].flatMap(([source, own]): Edge[] =>
    collectEdges(
      source,
      [
        ...derivation.edges
          .filter((edge) => edge.source === source)
          .flatMap(({ target, sites }) => sites.map((site) => ({ ...site, target }))),
        ...own.map(({ target, line, container }) => ({
          target,
          line,
          container,
          provenance,
          observed: true as const,
        })),
      ],
      provenances,
    ),
  );
  const wasObserved = (one: Diagnostic): boolean =>
    added.get(one.file)?.some(({ line, endLine }) => line <= one.line && one.line <= endLine) ??
    false;
  const reworded = derivation.diagnostics.map((one) =>
    one.kind === 'dynamic-import' && wasObserved(one)
      ? {
          ...one,
          message: 'The name is computed, so only the loads that were observed give edges.',
        }
      : one,
  );
  return {
    ...derivation,
    edges: [...derivation.edges.filter(({ source }) => !added.has(source)), ...edges],
    blindSpots: derivation.blindSpots.filter((spot) => !wasObserved(spot)),
    diagnostics: [...reworded, ...stale],
  };
}
