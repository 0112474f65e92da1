// Why the tool need not be run on a candidate.
import { unparsedFilesOf, type CompileError, type Outline } from '../language/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import type { Tool } from '../score/index.js';
import type { Candidate } from './candidate.js';
import { anchorFiles, oracleAllows } from './fault.js';
import { addedErrors, mend } from './mend.js';
import { siteIn, toolFor, type Derived, type Outcome } from './trial.js';

/** What is known of the shrinking so far. */
interface Problem {
  tool: Tool;
  oracle: Oracle;
  best: Candidate;
  compileErrors?: readonly CompileError[];
  outline(file: string): Promise<Outline>;
}

/** A candidate, the scratch folder that holds it, and what the oracle made of it. */
interface LaidOut {
  candidate: Candidate;
  subject: Subject;
  derived: Derived;
}

function isPossible({ tool }: Problem, { candidate, derived }: LaidOut): boolean {
  const { files, fault } = candidate;
  const { graph } = derived;
  // `allowUnparsed` excuses what the corpus came with, and not what a cut broke.
  if (unparsedFilesOf(graph).some((file) => typeof files.get(file) !== 'string')) return false;
  if (anchorFiles(fault).length > 0 && toolFor(tool, candidate).claims?.length === 0) return false;
  return 'reference' in fault ? !!siteIn(fault, derived) : oracleAllows(fault, graph.edges);
}

/** Whether a cut has left a file that parses but could no longer run. */
async function misplaces(problem: Problem, { candidate, subject }: LaidOut): Promise<boolean> {
  const { best, oracle } = problem;
  for (const [file, content] of candidate.files) {
    const before = best.files.get(file);
    if (
      before &&
      before !== content &&
      (await oracle.outline(subject, file)).hasMisplaced &&
      !(await problem.outline(file)).hasMisplaced
    )
      return true;
  }
  return false;
}

/** `undefined` if the candidate is worth a run. */
export async function refusalOf(
  problem: Problem,
  laidOut: LaidOut,
): Promise<Pick<Outcome, 'mended'> | undefined> {
  const { candidate, subject, derived } = laidOut;
  if (!isPossible(problem, laidOut)) return {};
  const errors = addedErrors(problem.compileErrors!, derived.derivation.compileErrors ?? []);
  if (errors.length === 0) return (await misplaces(problem, laidOut)) ? {} : undefined;
  // A candidate has its own config once the cutting is done.
  return candidate.config ? {} : { mended: await mend(problem.oracle, subject, candidate, errors) };
}
