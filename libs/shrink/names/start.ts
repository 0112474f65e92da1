// From a position in the corpus to the fault that the tool has there.
import {
  describePosition,
  didYouMean,
  explainName,
  InputError,
  isDerived,
  type Position,
  type Use,
} from '../../model/index.js';
import { isFault, type Judged, type Truth } from '../../score/index.js';
import { bytesOf, type Candidate } from '../candidate.js';
import type { Problem } from '../problem.js';
import type { Outcome } from '../trial.js';
import { toNameFault, type NameFault } from './fault.js';

/** The position may be anywhere in the name. */
export function useToShrink(truth: Truth, at: Position): Use {
  const names = truth.names.get(at.file);
  if (!names)
    throw new InputError(
      `--at: the corpus has no file "${at.file}" whose names are read.${didYouMean(at.file, [...truth.names.keys()])}`,
    );
  const [use] = truth.usesAt(at);
  const [explained] = explainName(names, at).lines;
  if (!use || 'reason' in use.answer)
    throw new InputError(`${explained}. No tool is judged there, so there is nothing to shrink.`);
  if (!isDerived(use.answer))
    throw new InputError(`${explained}, and not by the compiler, so it cannot be shrunk.`);
  return use;
}

export const faultIn = (
  { files }: Pick<Candidate, 'files'>,
  truth: Truth,
  judged: Pick<Judged, 'file' | 'use'>,
): NameFault =>
  toNameFault(truth, judged, (file) => (files.has(file) ? bytesOf(files.get(file)!) : undefined));

export function whyNameIsAbsent(tool: string, { site }: Outcome): string {
  if (!site)
    return `the name is not in the "claims" of ${tool}, or its meaning changes in a copy of the corpus.`;
  const { verdict } = site;
  if (isFault(verdict)) return `${tool} now makes another mistake there.`;
  if (verdict.kind === 'tolerated')
    return `the answer of ${tool} is tolerated, as "${verdict.as}".`;
  if (verdict.kind === 'via')
    return `${tool} stops at an import, which passes without "followImports".`;
  return verdict.kind === 'unjudged'
    ? `${tool} takes it for part of a longer name.`
    : `the oracle and ${tool} agree, at least when that name alone is asked.`;
}

/** Runs the tool once, to learn what it does with the site. The result has that for its fault. */
export async function observeFault(
  problem: Problem,
  start: Candidate & { fault: NameFault },
): Promise<Candidate> {
  const outcome = await problem.evaluate(start, { alwaysRun: true });
  if (outcome.error) throw outcome.error;
  const { site } = start.fault.reference;
  if (!outcome.site || !isFault(outcome.site.verdict))
    throw new InputError(
      `The finding is absent: ${site.name} at ${describePosition(site)} shows no fault, since ${whyNameIsAbsent(problem.tool.name, outcome)}`,
    );
  const candidate = { ...start, fault: faultIn(start, outcome.truth!, outcome.site) };
  problem.accept(candidate, { ...outcome, showsFault: true });
  return candidate;
}
