import { parsedFilesOf, type Statement } from '../../language/index.js';
import type { Cut } from '../../model/index.js';
import { bytesOf, type Candidate } from '../candidate.js';
import { anchorFiles, carryFault } from '../fault.js';
import type { Problem } from '../problem.js';
import { reduceByChunks } from '../reduce.js';
import { applyCuts, cutStatement, liftCuts, lineCuts, toText, type Text } from './cut.js';

/** The files of the best candidate that the compiler has read. */
export function parsedFiles({ outcome, corpus }: Problem): string[] {
  return parsedFilesOf(corpus, outcome.graph!);
}

/** Cuts that would take what the fault needs give no candidate. */
function editable(
  { best }: Problem,
  file: string,
): { text: Text; withCuts: (cuts: Cut[]) => Candidate | undefined } {
  const isOwn = anchorFiles(best.fault)[0] === file;
  const text = toText(bytesOf(best.files.get(file)!), isOwn ? best.lines : undefined);
  const withCuts = (cuts: Cut[]): Candidate | undefined => {
    const { bytes, lines } = applyCuts(text, cuts);
    if (bytes === text.bytes) return best;
    const content = Buffer.from(bytes, 'latin1');
    const fault = carryFault(best.fault, file, cuts, content);
    if (!fault) return undefined;
    return {
      ...best,
      fault,
      files: new Map(best.files).set(file, content),
      lines: isOwn ? lines : best.lines,
    };
  };
  return { text, withCuts };
}

/** Reduces `items` of one file. `cutsFor` says what to cut when only some of them stay. */
async function reduceText<Item>(
  problem: Problem,
  file: string,
  plan: (text: Text) => { items: Item[]; cutsFor: (kept: Set<Item>) => Cut[] },
): Promise<void> {
  const { text, withCuts } = editable(problem, file);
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
          const needsFiller = filler !== '' && gone.length === block.length;
          return gone.map((one, index) =>
            needsFiller && index === 0 ? { ...one, replacement: filler } : cutStatement(text, one),
          );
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

/** Puts a block in the place of a statement around it, and says whether that kept the fault. */
async function liftOnce(problem: Problem, file: string): Promise<boolean> {
  const { text, withCuts } = editable(problem, file);
  const outer = (await problem.outline(file)).statements;
  for (const statement of outer) {
    for (const block of blocksIn(statement)) {
      if ((await problem.attempt(withCuts(liftCuts(text, statement, block)))) === 0) return true;
    }
    outer.push(...statement.blocks.flat());
  }
  return false;
}

export async function reduceNesting(problem: Problem): Promise<void> {
  problem.stage = 'nesting';
  for (const file of parsedFiles(problem)) while (await liftOnce(problem, file));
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
