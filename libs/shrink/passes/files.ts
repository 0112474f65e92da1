import { hasExtension, isFolderModule } from '../../language/index.js';
import { folderOf, foldersAbove, groupBy, isResolved } from '../../model/index.js';
import { anchorFiles } from '../fault.js';
import type { Problem } from '../problem.js';
import { reduceByChunks, reduceByPrefix, type Attempt } from '../reduce.js';

/** Files that stay or go together. */
type Unit = string[];

function companionKey(groups: readonly (readonly string[])[]): (file: string) => string {
  const toPattern = (glob: string): RegExp =>
    new RegExp(
      `^${glob
        .replace(/^\*\*\/(?=\*)/, '')
        .split(/\*+/)
        .map((text) => text.replace(/\W/g, '\\$&'))
        .join('(.*)')}$`,
    );
  // The longest pattern first, so that `a.d.ts` is of `*.d.ts` and not of `*.ts`.
  const patterns = groups
    .flatMap((globs, group) => globs.map((glob) => ({ group, glob, pattern: toPattern(glob) })))
    .sort((left, right) => right.glob.length - left.glob.length);
  return (file) => {
    const found = patterns.find(({ pattern }) => pattern.test(file));
    return found ? [found.group, ...found.pattern.exec(file)!.slice(1)].join('\0') : file;
  };
}

/** 0 for the imports on a name's way, the ends' packages and the configs above them, 1 for their neighbours, 2 for the rest. */
function likelihood(problem: Problem, ends: readonly string[]): (file: string) => number {
  const { graph, links = [], site } = problem.outcome;
  const steps = site && isResolved(site.use.answer) ? site.use.answer.via : [];
  const { files } = problem.corpus.language;
  const above = new Set(['', ...ends.flatMap(foldersAbove)]);
  const touching = [...graph!.edges, ...links].filter(
    ({ source, target }) => ends.includes(source) || ends.includes(target),
  );
  const neighbours = new Set(touching.flatMap(({ source, target }) => [source, target]));
  return (file) => {
    if (steps.some((step) => step.file === file)) return 0;
    const isConfig = !hasExtension(file, files.extensions);
    if (above.has(folderOf(file)) && (isConfig || isFolderModule(files, file))) return 0;
    return neighbours.has(file) ? 1 : 2;
  };
}

/** With `isWhole` it searches a whole corpus. Without, it only tries each file that is left. */
export async function reduceFiles(problem: Problem, { isWhole = false } = {}): Promise<void> {
  problem.stage = 'files';
  const { best, fault, tool } = problem;
  const ends = anchorFiles(fault);
  const units = [...groupBy(best.files.keys(), companionKey(tool.companions ?? [])).values()];
  const isFixed = (unit: Unit): boolean => unit.some((file) => ends.includes(file));
  const fixed = units.filter(isFixed).flat();
  const attempt: Attempt<Unit> = (...lists) =>
    problem.attempt(
      ...lists.map((list) => ({
        ...best,
        files: new Map([...fixed, ...list.flat()].map((file) => [file, best.files.get(file)!])),
      })),
    );

  let open = units.filter((unit) => !isFixed(unit));
  if (isWhole) {
    const rankOf = likelihood(problem, ends);
    const ranks = groupBy(open, (unit) => Math.min(...unit.map(rankOf)));
    const upTo = (rank: number): Unit[] =>
      [0, 1, 2].slice(0, rank).flatMap((one) => ranks.get(one) ?? []);
    let rank = 0;
    while (rank < 3 && (await attempt(upTo(rank))) !== 0) rank += 1;
    open = await reduceByPrefix(upTo(rank), attempt);
  }
  await reduceByChunks(open, attempt, problem.jobs, 1);
}
