import { parsedFilesOf, type Statement } from '../../language/index.js';
import type { Cut } from '../../model/index.js';
import type { Candidate } from '../candidate.js';
import { cutsInBlock, editable } from '../edit.js';
import type { Problem } from '../problem.js';
import { reduceByChunks } from '../reduce.js';
import { liftCuts, lineCuts, type Text } from './cut.js';

/** The files of the best candidate that the compiler has read. */
export function parsedFiles({ outcome, corpus }: Problem): string[] {
  return parsedFilesOf(corpus, outcome.graph!);
}

/** Reduces `items` of one file. `cutsFor` says what to cut when only some of them stay. */
async function reduceText<Item>(
  problem: Problem,
  file: string,
  plan: (text: Text) => { items: Item[]; cutsFor: (kept: Set<Item>) => Cut[] },
): Promise<void> {
  const { text, withCuts } = editable(problem.best, file);
  const { items, cutsFor } = plan(text);
  const toCandidate = (kept: Item[]): Candidate | undefined => withCuts(cutsFor(new Set(kept)));
  await reduceByChunks(
    items,
    (...lists) => problem.attempt(...lists.map(toCandidate)),
    problem.jobs,
  );
}

/** The outermost statements first, then those inside what is left. */
async function reduceTree(problem: Problem, file: string): Promise<void> {
  for (let depth = 0; ; depth += 1) {
    let blocks = [(await problem.outline(file)).statements];
    for (let level = 0; level < depth; level += 1)
      blocks = blocks.flat().flatMap((one) => one.blocks);
    if (blocks.flat().length === 0) return;
    const filler = depth > 0 ? (problem.corpus.language.shrinking?.emptyBlock ?? '') : '';
    await reduceText(problem, file, (text) => ({
      items: blocks.flat(),
      cutsFor: (kept) =>
        blocks.flatMap((block) => {
          const gone = block.filter((one) => !kept.has(one));
          return cutsInBlock(text, block, gone, filler);
        }),
    }));
  }
}

export async function reduceStatements(problem: Problem): Promise<void> {
  problem.stage = 'statements';
  for (const file of parsedFiles(problem)) await reduceTree(problem, file);
}

function* blocksIn({ blocks }: Statement): Generator<Statement[]> {
  for (const block of blocks) for (const inner of block) yield* blocksIn(inner);
  yield* blocks;
}

/** Puts a block in the place of a statement around it: the first with which the fault stays. */
async function liftOnce(problem: Problem, file: string): Promise<void> {
  const { text, withCuts } = editable(problem.best, file);
  const outer = (await problem.outline(file)).statements;
  for (const statement of outer) {
    for (const block of blocksIn(statement)) {
      if ((await problem.attempt(withCuts(liftCuts(text, statement, block)))) === 0) return;
    }
    outer.push(...statement.blocks.flat());
  }
}

export async function reduceNesting(problem: Problem): Promise<void> {
  problem.stage = 'nesting';
  for (const file of parsedFiles(problem)) await problem.repeat(() => liftOnce(problem, file));
}

/** What is no statement goes by the line: comments, decorators, clauses, the rows of a long list. */
export async function reduceLines(problem: Problem): Promise<void> {
  problem.stage = 'lines';
  for (const file of parsedFiles(problem)) {
    await reduceText(problem, file, (text) => {
      const items = lineCuts(text);
      return { items, cutsFor: (kept) => items.filter((one) => !kept.has(one)) };
    });
  }
}
