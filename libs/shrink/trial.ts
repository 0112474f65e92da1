// One candidate: what the oracle says of it, and then what the tool does.
import { toGraph, type Derivation } from '../language/index.js';
import { isResolved, type Graph, type OracleError, type Pair, type Use } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  assess,
  formatOf,
  judgeFile,
  needsNames,
  openTruth,
  planExam,
  type Comparison,
  type Exam,
  type Judged,
  type NameComparison,
  type Tool,
  type ToolAnswer,
  type Truth,
} from '../score/index.js';
import { withParts, type Candidate } from './candidate.js';
import { showsIn, type Fault } from './fault.js';
import { showsAt, useOf } from './names/fault.js';

/** What the oracle and the tool made of a candidate. Either may have failed. */
export interface Outcome {
  showsFault: boolean;
  graph?: Graph;
  truth?: Truth;
  links?: Pair[];
  comparison?: Comparison;
  /** Only if the tool was asked about every name. */
  names?: NameComparison;
  /** The verdict on the fault's own name. */
  site?: Judged;
  error?: OracleError;
  /** What to try in place of a candidate that does not compile. */
  mended?: Candidate;
}

export interface Derived {
  derivation: Derivation;
  graph: Graph;
  truth?: Truth;
}

const CANARIES = 5;

/** With the candidate's parts, and scored only on the kind of fact that the fault is about. */
export function toolFor(whole: Tool, { parts, fault }: Candidate): Tool {
  const tool = { ...withParts(whole, parts), format: formatOf(whole) };
  if ('reference' in fault) return { ...tool, facts: ['references'] };
  return 'fact' in fault ? { ...tool, facts: ['edges'] } : tool;
}

export async function deriveFor(tool: Tool, oracle: Oracle, subject: Subject): Promise<Derived> {
  const derivation = await oracle.derive(subject, { references: needsNames(tool) });
  const { references } = derivation;
  return {
    derivation,
    graph: toGraph(subject.language, derivation),
    truth: references && (await openTruth(oracle, subject, references)),
  };
}

export const siteIn = (fault: Fault, { truth }: Pick<Derived, 'truth'>): Use | undefined =>
  'reference' in fault ? useOf(truth!, fault.reference) : undefined;

/** Until the cutting is done, a server is asked only about the site. */
export function examFor(
  tool: Tool,
  { fault, config }: Candidate,
  derived: Derived,
): Exam | undefined {
  const { truth } = derived;
  if (!truth) return undefined;
  const use = siteIn(fault, derived);
  if (!('reference' in fault) || config) return planExam(tool, truth, { always: use });
  const { file } = fault.reference.site;
  // An answer for one of these shows that a server which misses the site is not still starting.
  const canaries = (fault.kind === 'missed' ? (truth.names.get(file)?.uses ?? []) : [])
    .filter(({ answer }) => isResolved(answer))
    .slice(-CANARIES)
    .map(({ line, column, name }) => ({ file, line, column, name }));
  return planExam(tool, truth, { only: use, extra: canaries });
}

export async function weigh(
  tool: Tool,
  { fault, config }: Candidate,
  answer: ToolAnswer,
  context: Derived & { subject: Subject; exam?: Exam },
): Promise<Outcome> {
  const { derivation, graph, truth, exam } = context;
  const { links, comparison, names } = await assess(tool, answer, context, () =>
    Promise.resolve(derivation.insight()),
  );
  if (!('reference' in fault))
    return { showsFault: !!comparison && showsIn(fault, comparison), graph, links, comparison };
  const use = siteIn(fault, context);
  const own = exam!.files.find(({ file }) => file === fault.reference.site.file);
  const site =
    own && judgeFile(tool, exam!, answer.answers!, own).judged.find((one) => one.use === use);
  const showsFault = !!site && showsAt(truth!, fault, site);
  return { showsFault, graph, truth, site, names: config && names };
}
