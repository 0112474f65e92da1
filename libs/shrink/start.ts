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
import type { Outcome, Problem } from './problem.js';

const CONFIRMATIONS = 3;

/** The whole corpus, with every part of the tool on. */
export async function wholeCorpus(corpus: Subject, tool: Tool, fault: Fault): Promise<Candidate> {
  const files = visibleFiles(corpus);
  files.delete(CONFIG_FILE);
  for (const [file, text] of (await corpus.language.shrinking?.selfContained?.(corpus)) ?? [])
    files.set(file, Buffer.from(text));
  return { files, parts: partsOf(tool), fault };
}

/** Whether a pair would be a phantom or a missed edge. `merged` has the overrides, `derived` not. */
export function faultOf(corpus: Subject, given: Pair, derived: Graph, merged: Graph): Fault {
  const toFile = (path: string): string =>
    normalizePath(
      isWithin(corpus.sourceRoot, path) && /^([A-Za-z]:)?[/\\]/.test(path)
        ? relativePath(corpus.sourceRoot, path)
        : path,
    );
  const pair = { source: toFile(given.source), target: toFile(given.target) };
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

function whyAbsent(
  { tool }: Problem,
  fault: Fault,
  { error, links, graph, comparison }: Outcome,
): string {
  if (error) return error.message;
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

/** Runs the tool several times on one candidate, which becomes the best if each shows the fault. */
export async function confirm(
  problem: Problem,
  candidate: Candidate,
  times = CONFIRMATIONS,
): Promise<void> {
  problem.stage = 'confirming';
  const outcomes: Outcome[] = [];
  for (let time = 0; time < times; time += 1) {
    const outcome = await problem.evaluate(candidate, { alwaysRun: true });
    if (outcome.showsFault) problem.accept(candidate, outcome);
    outcomes.push(outcome);
  }
  const shown = outcomes.filter(({ showsFault }) => showsFault).length;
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
