import { displayPath } from '../files/index.js';
import { InputError, OracleError, type Position } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  asRecorded,
  findSite,
  findTool,
  isFault,
  isScoredOn,
  openTruth,
  readFinding,
  readTools,
  versionOf,
} from '../score/index.js';
import { describeFault, edgeFault, isAmong, oracleAllows, type Fault } from './fault.js';
import { FINDING, type Finding } from './formats/index.js';
import { describeNameFault, type NameFault } from './names/fault.js';
import { faultIn } from './names/start.js';
import { Problem } from './problem.js';
import { wholeCorpus } from './start.js';

export function recordedFinding(subject: Subject): { finding: Finding; fault: Fault | Position } {
  const finding = readFinding(subject);
  const place = displayPath(subject.root);
  if (!finding)
    throw new InputError(`${place} has no ${FINDING.fileName}, so it is not a shrunk fixture.`);
  const { kind, source, target, text, site } = finding;
  if (kind === 'hang') return { finding, fault: { kind } };
  if (kind === 'crash' && text) return { finding, fault: { kind, text } };
  if (kind !== 'crash' && site) return { finding, fault: site };
  if (kind !== 'crash' && kind !== 'wrong' && source && target)
    return { finding, fault: edgeFault(kind, { source, target }) };
  throw new InputError(
    `${place}/${FINDING.fileName}: a ${kind} needs ${kind === 'crash' ? '"text"' : kind === 'wrong' ? '"site"' : '"source" and "target"'}.`,
  );
}

export interface Reproduction {
  fault: string;
  reproduced: boolean;
  /** How today's environment differs from the recorded one. */
  differences: string[];
}

type Rerun = Omit<Reproduction, 'differences'>;

/** A name that was wrong and is now missed is not fixed. */
async function rerunName(problem: Problem, finding: Finding): Promise<Rerun> {
  const { oracle, corpus, tool } = problem;
  if (!isScoredOn(tool, 'references'))
    throw new InputError(`${tool.name} is not scored on references. Add them to its "facts".`);
  const { references } = await oracle.derive(corpus, { references: true });
  const truth = await openTruth(oracle, corpus, references!);
  const whole = await wholeCorpus(corpus, tool);
  const fault = faultIn(whole, truth, findSite(truth, finding));
  const { error, site } = await problem.evaluate({ ...whole, fault }, { alwaysRun: true });
  if (error) throw error;
  if (!site)
    throw new InputError(`${fault.reference.site.file} is not in the "claims" of ${tool.name}.`);
  const reproduced = isFault(site.verdict);
  const kind = (reproduced ? site.verdict.kind : finding.kind) as NameFault['kind'];
  return { fault: describeNameFault(kind, fault.reference.site), reproduced };
}

async function rerun(problem: Problem, fault: Fault): Promise<Rerun> {
  const { showsFault, error, graph, comparison } = await problem.evaluate(
    { ...(await wholeCorpus(problem.corpus, problem.tool)), fault },
    { alwaysRun: true },
  );
  // A tool that fails in a new way, or a fixture that lost its edge, has shown no fix.
  if (error && !showsFault) throw error;
  if (!oracleAllows(fault, graph!.edges)) {
    throw new OracleError(
      `The oracle has changed its word on ${describeFault(fault)}. Were the sources edited?`,
    );
  }
  // The tool still reports the edge, though the oracle no longer blames it for that.
  const isUnjudged = 'fact' in fault && isAmong(fault, comparison?.unjudged ?? []);
  return { fault: describeFault(fault), reproduced: showsFault || isUnjudged };
}

/** Runs today's tool on a shrunk fixture, with the parts that it recorded. */
export async function reproduce(oracle: Oracle, subject: Subject): Promise<Reproduction> {
  const { finding, fault } = recordedFinding(subject);
  const declared = findTool(await readTools(subject.workspaceRoot), finding.tool);
  const tool = asRecorded(declared, finding);
  if (!tool.command) throw new InputError(`${tool.name} has no command to run.`);
  const differ = (what: string, then: string | undefined, now: string | undefined): string[] =>
    then === now ? [] : [`${what} was ${then ?? 'not recorded'}, and is ${now ?? 'unknown'}.`];
  const differences = [
    ...differ("The tool's version", finding.versions.tool, await versionOf(tool, oracle, subject)),
    ...differ('The compiler', finding.versions.compiler, await oracle.identify(subject)),
    ...finding.packages.flatMap(({ name, sha256 }) =>
      differ(
        `The digest of ${name}`,
        sha256,
        tool.packages?.find((one) => one.name === name)?.sha256,
      ),
    ),
  ];

  const problem = new Problem(oracle, subject, tool);
  try {
    const result = 'line' in fault ? rerunName(problem, finding) : rerun(problem, fault);
    return { ...(await result), differences };
  } finally {
    problem.close();
  }
}
