import { shortNameOf, type Control } from '../language/index.js';
import { amongFacts, folderOf, LINKS, siteOf, type Pair } from '../model/index.js';
import type { Probe } from '../score/formats/index.js';
import { partsOf, type Candidate } from './candidate.js';
import { anchorFiles, isAmong } from './fault.js';
import { planNameProbes } from './names/probes.js';
import { parsedFiles } from './passes/statements.js';
import type { Problem } from './problem.js';

/** The line of the source that is behind a pair: the edge's site, else the likeliest text. */
export async function lineBehind(
  problem: Problem,
  pair: Pair,
): Promise<{ line: number; text: string } | undefined> {
  const { best, corpus, oracle, outcome } = problem;
  if (!parsedFiles(problem).includes(pair.source)) return undefined;
  const whole = await problem.inspect(best, (subject) => oracle.readText(subject, pair.source));
  const lines = whole
    .split(/\r\n?|\n/)
    .map((text, index) => ({ line: index + 1, text: text.trim() }));
  const edge = outcome.graph!.edges.find(amongFacts(LINKS, [pair]));
  const site = edge && siteOf(edge);
  const name = shortNameOf(corpus.language.files, pair.target);
  const likely = [
    site && !site.cell ? lines[site.line - 1] : undefined,
    ...lines.filter(({ text }) => text.includes(name)),
    ...lines,
  ];
  return likely.find((one) => one?.text);
}

async function probeOn(
  problem: Problem,
  pair: Pair,
  isExpected: boolean,
  note: string,
): Promise<Probe[]> {
  const site = problem.outcome.graph!.files.includes(pair.target)
    ? await lineBehind(problem, pair)
    : undefined;
  const verdict = isExpected ? { expect_resolved: true } : { forbid_resolved: true };
  return site
    ? [{ name: pair.target, kind: 'module', path: pair.source, find: site.text, ...verdict, note }]
    : [];
}

/** The probe of the fault, and one each that a silent tool and an eager tool would fail. */
export async function planProbes(
  problem: Problem,
  note: string,
): Promise<{ probes: Probe[]; isComplete: boolean }> {
  const { fault, outcome } = problem;
  if ('reference' in fault) return planNameProbes(problem, fault, note);
  const { graph, comparison, links = [] } = outcome;
  const own =
    'fact' in fault ? await probeOn(problem, fault.fact, fault.kind === 'missed', note) : [];
  const first = async (
    pairs: Iterable<Pair>,
    isExpected: boolean,
    why: string,
  ): Promise<Probe[]> => {
    for (const pair of pairs) {
      const found = await probeOn(
        problem,
        pair,
        isExpected,
        own.length > 0 ? why : `${why} ${note}`,
      );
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
  const expected = await first(
    (comparison?.found ?? graph!.edges).filter(
      (one) => !('fact' in fault) || !isAmong(fault, [one]),
    ),
    true,
    'A tool that links nothing fails here.',
  );
  const forbidden = own[0]?.forbid_resolved
    ? []
    : await first(pairsToForbid(), false, 'A tool that links everything fails here.');
  const probes = [...own, ...expected, ...forbidden];
  return {
    probes,
    isComplete: expected.length > 0 && probes.some((probe) => probe.forbid_resolved),
  };
}

export const hasAllProbes = async (problem: Problem): Promise<boolean> =>
  (await planProbes(problem, '')).isComplete;

/** The best candidate with each pair of control files that could be added to it. */
export async function withControls(
  problem: Problem,
): Promise<{ candidate: Candidate; files: string[] }[]> {
  const { best, fault, corpus, tool } = problem;
  const folder = folderOf(anchorFiles(fault)[0] ?? parsedFiles(problem)[0] ?? '');
  const isFree = ({ importer, imported }: Control): boolean =>
    !best.files.has(importer.file) && !best.files.has(imported.file);
  const free = await problem.inspect(best, (subject) => {
    // Each file of the core can be in the way of one mark at most.
    for (let number = 1; number <= best.files.size + 1; number += 1) {
      const controls =
        corpus.language.shrinking?.controls?.(subject, folder, number > 1 ? String(number) : '') ??
        [];
      if (controls.every(isFree)) return controls;
    }
    return [];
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
