import { displayPath } from '../files/index.js';
import { InputError, OracleError } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import { asRecorded, findTool, readFinding, readTools, versionOf } from '../score/index.js';
import { describeFault, edgeFault, isAmong, oracleAllows, type Fault } from './fault.js';
import { FINDING, type Finding } from './formats/index.js';
import { Problem } from './problem.js';
import { wholeCorpus } from './start.js';

export function recordedFinding(subject: Subject): { finding: Finding; fault: Fault } {
  const finding = readFinding(subject);
  const place = displayPath(subject.root);
  if (!finding)
    throw new InputError(`${place} has no ${FINDING.fileName}, so it is not a shrunk fixture.`);
  const { kind, source, target, text } = finding;
  if (kind === 'hang') return { finding, fault: { kind } };
  if (kind === 'crash' && text) return { finding, fault: { kind, text } };
  if (kind !== 'crash' && source && target)
    return { finding, fault: edgeFault(kind, { source, target }) };
  throw new InputError(
    `${place}/${FINDING.fileName}: a ${kind} needs ${kind === 'crash' ? '"text"' : '"source" and "target"'}.`,
  );
}

export interface Reproduction {
  fault: string;
  reproduced: boolean;
  /** How today's environment differs from the recorded one. */
  differences: string[];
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
    const { showsFault, error, graph, comparison } = await problem.evaluate(
      await wholeCorpus(subject, tool, fault),
      {
        alwaysRun: true,
      },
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
    return { fault: describeFault(fault), reproduced: showsFault || isUnjudged, differences };
  } finally {
    problem.close();
  }
}
