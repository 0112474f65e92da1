import { decodeLeniently, type Pair, type Probe } from '../fixture/index.js';
import { folderOf, lineOf } from '../graph/index.js';
import type { Control } from '../runner/index.js';
import { plainKey } from '../score/index.js';
import { bytesOf, partsOf, type Candidate } from './candidate.js';
import { parsedFiles } from './passes/statements.js';
import type { Problem } from './problem.js';

function linesOf({ best }: Problem, file: string): string[] {
  return decodeLeniently(bytesOf(best.files.get(file)!)).split(/\r\n?|\n/);
}

/** The line of the source that is behind a pair: the edge's site, else the likeliest text. */
export function siteOf(
  problem: Problem,
  { source, target }: Pair,
): { line: number; text: string } | undefined {
  const lines = linesOf(problem, source).map((text, index) => ({
    line: index + 1,
    text: text.trim(),
  }));
  const edge = problem.outcome.graph!.edges.find(
    (one) => one.source === source && one.target === target,
  );
  const stem = target
    .replace(/(\/(__init__|index))?\.[^/]*$/, '')
    .split('/')
    .at(-1)!;
  const likely = [
    lines[(edge ? lineOf(edge)! : 0) - 1],
    ...lines.filter(({ text }) => text.includes(stem)),
    ...lines,
  ];
  return likely.find((one) => one?.text);
}

function probeOn(problem: Problem, pair: Pair, isExpected: boolean, note: string): Probe[] {
  const isUsable =
    parsedFiles(problem).includes(pair.source) &&
    problem.outcome.graph!.files.includes(pair.target);
  const site = isUsable ? siteOf(problem, pair) : undefined;
  const verdict = isExpected ? { expect_resolved: true } : { forbid_resolved: true };
  return site
    ? [{ name: pair.target, kind: 'module', path: pair.source, find: site.text, ...verdict, note }]
    : [];
}

/** The probe of the fault, and one each that a silent tool and an eager tool would fail. */
export function planProbes(
  problem: Problem,
  note: string,
): { probes: Probe[]; isComplete: boolean } {
  const { fault, outcome } = problem;
  const { graph, comparison, links = [] } = outcome;
  const own = 'source' in fault ? probeOn(problem, fault, fault.kind === 'missed', note) : [];
  const first = (pairs: Iterable<Pair>, isExpected: boolean, why: string): Probe[] => {
    for (const pair of pairs) {
      const found = probeOn(problem, pair, isExpected, own.length > 0 ? why : `${why} ${note}`);
      if (found.length > 0) return found;
    }
    return [];
  };
  function* unlinked(all: readonly Pair[]): Generator<Pair> {
    const files = parsedFiles(problem);
    for (const source of files.filter((file) => comparison?.covers(file) ?? true)) {
      const linked = new Set(
        all.filter((one) => one.source === source).map(({ target }) => target),
      );
      const target = files.find((file) => file !== source && !linked.has(file));
      if (target) yield { source, target };
    }
  }
  function* pairsToForbid(): Generator<Pair> {
    yield* unlinked([...graph!.edges, ...links]);
    yield* unlinked(graph!.edges);
  }
  // A tool that crashes or hangs finds nothing, so there the oracle's word must do.
  const expected = first(
    (comparison?.found ?? graph!.edges).filter(
      (one) => !('source' in fault) || plainKey(one) !== plainKey(fault),
    ),
    true,
    'A tool that links nothing fails here.',
  );
  const forbidden = own[0]?.forbid_resolved
    ? []
    : first(pairsToForbid(), false, 'A tool that links everything fails here.');
  const probes = [...own, ...expected, ...forbidden];
  return {
    probes,
    isComplete: expected.length > 0 && probes.some((probe) => probe.forbid_resolved),
  };
}

/** The best candidate with each pair of control files that could be added to it. */
export async function withControls(
  problem: Problem,
): Promise<{ candidate: Candidate; files: string[] }[]> {
  const { best, fault, corpus, tool } = problem;
  const folder = folderOf('source' in fault ? fault.source : (parsedFiles(problem)[0] ?? ''));
  const isFree = ({ importer, imported }: Control): boolean =>
    !best.files.has(importer.file) && !best.files.has(imported.file);
  const free = await problem.inspect(best, (subject) => {
    for (let number = 1; ; number += 1) {
      const controls = corpus.language.controls(subject, folder, number > 1 ? String(number) : '');
      if (controls.every(isFree)) return controls;
    }
  });
  const claims = partsOf(tool).filter(({ kind }) => kind === 'claim');
  const widened = [...best.parts.filter(({ kind }) => kind !== 'claim'), ...claims];
  const add = (
    { importer, imported }: Control,
    parts: Candidate['parts'],
  ): { candidate: Candidate; files: string[] } => {
    const added = [imported, importer].map(({ file, text }): [string, Buffer] => [
      file,
      Buffer.from(`${text}\n`),
    ]);
    return {
      candidate: { ...best, parts, files: new Map([...best.files, ...added]) },
      files: added.map(([file]) => file),
    };
  };
  return [best.parts, ...(widened.length > best.parts.length ? [widened] : [])].flatMap((parts) =>
    free.map((one) => add(one, parts)),
  );
}
