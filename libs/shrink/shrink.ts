import { digestValue, isSameValue } from '../files/index.js';
import { toGraph } from '../language/index.js';
import { InputError, OracleError, type Graph, type Pair } from '../model/index.js';
import {
  locateFixture,
  openSubject,
  refuseManual,
  type Oracle,
  type Subject,
} from '../oracle/index.js';
import { asRecorded, readFinding, runsOn, scoreFixture, type Tool } from '../score/index.js';
import { describePart, keyOf } from './candidate.js';
import { anchorFiles, type Fault } from './fault.js';
import { addControls, assumeControls, exerciseParts, withOwnConfig } from './finish.js';
import type { Finding } from './formats/index.js';
import { originOf } from './origin.js';
import { reduceFiles } from './passes/files.js';
import { reduceParts } from './passes/parts.js';
import { parsedFiles, reduceLines, reduceNesting, reduceStatements } from './passes/statements.js';
import { hasAllProbes } from './probes.js';
import { Problem, Stopped, type Budget, type Progress } from './problem.js';
import { fixtureFiles, recordFinding } from './record.js';
import { confirm, faultOf, wholeCorpus } from './start.js';
import { checkDestination, writeFolder } from './write-fixture.js';

export interface ShrinkOptions extends Budget {
  out: string;
  /** The site in the corpus, for the note. */
  line?: number;
  /** Records the fault as known. */
  baseline?: boolean;
  onProgress?: (progress: Progress) => void;
  /** Asked with the core's shape before anything is written. `true` drops the result. */
  isRepeat?: (shape: string) => boolean;
}

export interface Shrunk {
  /** `undefined` if it was a repeat. */
  out?: string;
  files: string[];
  controls: string[];
  capabilities: string[];
  minimal: boolean;
  runs: { files: number; total: number };
  finding: Finding;
  warnings: string[];
}

/** A corpus with what every finding in it needs. */
export interface Corpus {
  subject: Subject;
  tool: Tool;
  derived: Graph;
  merged: Graph;
  warnings: string[];
}

export async function openCorpus(
  oracle: Oracle,
  subject: Subject,
  declared: Tool,
): Promise<Corpus> {
  refuseManual(subject, 'say what is true of a smaller copy');
  if (!declared.command)
    throw new InputError(`${declared.name} has no command, so it cannot be run on less.`);
  if (!runsOn(declared, subject.language.name))
    throw new InputError(`${declared.name} does not run on ${subject.language.name}.`);
  const derivation = await oracle.derive(subject);
  const { graph: merged, warnings } = await oracle.merge(subject, derivation);
  return {
    subject,
    tool: asRecorded(declared, readFinding(subject)),
    derived: toGraph(subject.language, derivation),
    merged,
    warnings,
  };
}

/** Every axis, until a whole round takes nothing away. */
async function reduce(problem: Problem): Promise<void> {
  await reduceFiles(problem, { isWhole: true });
  for (let before = ''; before !== keyOf(problem.best);) {
    before = keyOf(problem.best);
    for (const pass of [reduceParts, reduceStatements, reduceNesting, reduceLines, reduceFiles])
      await pass(problem);
  }
}

async function shapeOf(problem: Problem): Promise<string> {
  const { best, fault } = problem;
  const shapes = await Promise.all(
    parsedFiles(problem).map(async (file) => {
      const role = anchorFiles(fault).indexOf(file);
      return `${role} ${(await problem.outline(file)).shape}`;
    }),
  );
  return digestValue([fault.kind, best.parts.map(describePart), shapes.sort(), best.files.size]);
}

/** Runs the work, and gives why it was stopped if it was. */
async function untilStopped(work: () => Promise<void>): Promise<string | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (error instanceof Stopped) return error.message;
    throw error;
  }
}

async function checkWritten(
  problem: Problem,
  root: string,
  workspaceRoot: string,
  baseline: boolean | undefined,
): Promise<string[]> {
  const { oracle, corpus, tool, outcome } = problem;
  try {
    const subject = await openSubject(locateFixture(root, workspaceRoot), corpus.caller);
    const { graph } = await oracle.generate(subject);
    if (!isSameValue(graph.edges, outcome.graph!.edges)) {
      return [
        'In its new place the fixture has other edges. Check the defaults and the interpreter there.',
      ];
    }
    if (!baseline) return [];
    if (!outcome.comparison?.found.length) {
      return [
        `No baseline was written: ${tool.name} finds no true edge in the fixture, so a tool that links nothing would pass.`,
      ];
    }
    problem.runs.set('baseline', 1);
    const { results, unscored } = await scoreFixture(oracle, subject, graph, {
      tools: [tool.name],
      updateBaseline: true,
    });
    return results.length > 0
      ? []
      : [
          `No baseline was written: ${unscored[0]?.message ?? `${tool.name} is not declared in that workspace.`}`,
        ];
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    return [`The new fixture cannot be scored yet: ${error.message}`];
  }
}

async function solve(
  problem: Problem,
  { subject, tool }: Corpus,
  fault: Fault,
  options: ShrinkOptions,
): Promise<Shrunk> {
  const { root, workspaceRoot } = checkDestination(options.out, subject);
  const earlier = readFinding(subject)?.origin;
  const { lines, ...origin } = earlier ?? (await originOf(subject));
  let core: string[] | undefined;
  let controls: string[] = [];
  let exercised: Finding['exercised'] = [];
  let isRepeat = false;
  const stopped = await untilStopped(async () => {
    await confirm(problem, { ...(await wholeCorpus(subject, tool, fault)), lines });
    await reduce(problem);
    core = [...problem.best.files.keys()];
    isRepeat = options.isRepeat?.(await shapeOf(problem)) ?? false;
    if (isRepeat) return;
    await confirm(problem, await withOwnConfig(problem, workspaceRoot), 2);
    controls = await addControls(problem);
    exercised = await exerciseParts(problem);
  });
  if (!problem.hasBest)
    throw new OracleError(`It stopped before the finding was confirmed: ${stopped}.`);

  const warnings = stopped ? [`The result is not minimal: ${stopped}.`] : [];
  core ??= [...problem.best.files.keys()];
  if (!problem.best.config)
    problem.accept(await withOwnConfig(problem, workspaceRoot), problem.outcome);
  if (!isRepeat && !(await hasAllProbes(problem))) {
    controls = await assumeControls(problem);
    warnings.push(
      controls.length > 0
        ? `${tool.name} was not seen to find the edge between the control files.`
        : 'No control files could be added, so the probes may let a tool pass that links nothing.',
    );
  }
  const minimal = stopped === undefined;
  const finding = await recordFinding(problem, {
    minimal,
    controls,
    exercised,
    origin: { ...origin, line: options.line ?? origin.line },
  });
  if (!isRepeat) {
    writeFolder(root, await fixtureFiles(problem, finding));
    warnings.push(...(await checkWritten(problem, root, workspaceRoot, options.baseline)));
  }
  const runs = { files: problem.runs.get('files') ?? 0, total: problem.totalRuns };
  return {
    out: isRepeat ? undefined : root,
    files: core.sort(),
    controls,
    capabilities: finding.capabilities,
    minimal,
    runs,
    finding,
    warnings,
  };
}

/** Reduces one fault of a tool to a new fixture. The corpus is only read. */
export async function shrink(
  oracle: Oracle,
  corpus: Corpus,
  wanted: Fault | Pair,
  options: ShrinkOptions,
): Promise<Shrunk> {
  const { subject, tool, derived, merged } = corpus;
  const fault = 'source' in wanted ? faultOf(subject, wanted, derived, merged) : wanted;
  if (options.baseline && !('fact' in fault)) {
    throw new InputError(
      `A baseline holds wrong edges, and cannot excuse a ${fault.kind}. Leave out --baseline.`,
    );
  }
  const problem = new Problem(oracle, subject, tool, options);
  problem.onProgress = options.onProgress;
  try {
    return await solve(problem, corpus, fault, options);
  } finally {
    problem.close();
  }
}
