import { isWithin, relativePath } from '../files/index.js';
import { CONFIG_FILE } from '../language/index.js';
import {
  amongFacts,
  describeDiagnostic,
  didYouMean,
  InputError,
  LINKS,
  normalizePath,
  OracleError,
  type Graph,
  type Pair,
} from '../model/index.js';
import { visibleFiles, type Subject } from '../oracle/index.js';
import { outsideConfigs, type Tool } from '../score/index.js';
import { partsOf, type Candidate } from './candidate.js';
import { describeFault, edgeFault, isAmong, oracleAllows, type Fault } from './fault.js';
import { whyNameIsAbsent } from './names/start.js';
import type { Problem } from './problem.js';
import type { Outcome } from './trial.js';

const CONFIRMATIONS = 3;

/** The whole corpus, with every part of the tool on. */
export async function wholeCorpus(corpus: Subject, tool: Tool): Promise<Omit<Candidate, 'fault'>> {
  const files = visibleFiles(corpus);
  files.delete(CONFIG_FILE);
  for (const [file, text] of (await corpus.language.shrinking?.selfContained?.(corpus)) ?? [])
    files.set(file, Buffer.from(text));
  return { files, parts: partsOf(tool) };
}

/** A path that a user gives, from the corpus or absolute. */
export const fileIn = ({ sourceRoot }: Subject, path: string): string =>
  normalizePath(
    isWithin(sourceRoot, path) && /^([A-Za-z]:)?[/\\]/.test(path)
      ? relativePath(sourceRoot, path)
      : path,
  );

/** Whether a pair would be a phantom or a missed edge. `merged` has the overrides, `derived` not. */
export function faultOf(corpus: Subject, given: Pair, derived: Graph, merged: Graph): Fault {
  const pair = { source: fileIn(corpus, given.source), target: fileIn(corpus, given.target) };
  const has = ({ edges }: Graph): boolean => edges.some(amongFacts(LINKS, [pair]));
  if (has(derived) !== has(merged)) {
    throw new InputError(
      `The oracle's word on ${LINKS.describe(pair)} comes from an override or a frozen edge, and not from the compiler, so it cannot be shrunk.`,
    );
  }
  if (!corpus.listing.files.includes(pair.source)) {
    throw new InputError(
      `--source: the corpus has no file "${pair.source}".${didYouMean(pair.source, derived.files)}`,
    );
  }
  return edgeFault(has(derived) ? 'missed' : 'phantom', pair);
}

function whyAbsent({ tool }: Problem, fault: Fault, outcome: Outcome): string {
  const { error, links, graph, comparison } = outcome;
  if (error) return error.message;
  if ('reference' in fault) return whyNameIsAbsent(tool.name, outcome);
  if (!('fact' in fault)) return `${tool.name} ran to its end and gave a graph.`;
  if (!oracleAllows(fault, graph!.edges))
    return "the oracle's word on that pair changes in a copy of the corpus.";
  const blind = comparison?.unjudged.find((link) => isAmong(fault, [link]));
  if (blind) return `the oracle cannot judge it. ${describeDiagnostic(blind.diagnostic)}`;
  const isLinked = links && isAmong(fault, links);
  if (isLinked !== (fault.kind === 'missed'))
    return `the pair is not compared, by the "claims", "tolerate" or "ignoreProvenance" of ${tool.name}.`;
  return `the oracle and ${tool.name} agree that ${isLinked ? 'the edge is there' : 'there is no such edge'}.`;
}

/**
 * Runs the tool several times on one candidate, which becomes the best if each shows the fault.
 * `seen` of those runs have been made already, and showed it.
 */
export async function confirm(
  problem: Problem,
  candidate: Candidate,
  { times = CONFIRMATIONS, seen = 0 } = {},
): Promise<void> {
  problem.stage = 'confirming';
  const outcomes: Outcome[] = [];
  for (let time = seen; time < times; time += 1) {
    const outcome = await problem.evaluate(candidate, { alwaysRun: true });
    if (outcome.showsFault) problem.accept(candidate, outcome);
    outcomes.push(outcome);
  }
  const shown = seen + outcomes.filter(({ showsFault }) => showsFault).length;
  if (shown === times) return;
  const what = describeFault(candidate.fault);
  if (shown > 0)
    throw new OracleError(
      `The finding is flaky: ${what} showed in ${shown} of ${times} runs on the same files.`,
    );
  const hint =
    (await outsideConfigs(problem.corpus)).size > 0
      ? '\nConfigs from outside the corpus were merged into its own. If the finding needs them apart, copy them in.'
      : '';
  throw new InputError(
    `The finding is absent: ${what} does not show, since ${whyAbsent(problem, candidate.fault, outcomes[0]!)}${hint}`,
  );
}
