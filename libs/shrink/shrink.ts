import { digestValue } from '../files/index.js';
import { toGraph } from '../language/index.js';
import {
  InputError,
  OracleError,
  type Graph,
  type NameIndex,
  type Pair,
  type Position,
} from '../model/index.js';
import { refuseManual, type Oracle, type Subject } from '../oracle/index.js';
import {
  asRecorded,
  canRun,
  isScoredOn,
  needsNames,
  openTruth,
  readFinding,
  refuseLackingNames,
  refuseOtherLanguage,
  type Tool,
} from '../score/index.js';
import { describePart, type Candidate } from './candidate.js';
import { checkWritten } from './check-written.js';
import { anchorFiles, type Fault } from './fault.js';
import { addControls, assumeControls, exerciseParts, withOwnConfig } from './finish.js';
import type { Finding } from './formats/index.js';
import { faultIn, observeFault, useToShrink } from './names/start.js';
import { originOf } from './origin.js';
import { reduceFiles } from './passes/files.js';
import { reduceParts } from './passes/parts.js';
import { parsedFiles, reduceLines, reduceNesting, reduceStatements } from './passes/statements.js';
import { hasAllProbes } from './probes.js';
import { Problem, Stopped, type Budget, type Progress } from './problem.js';
import { fixtureFiles, recordFinding } from './record.js';
import { confirm, faultOf, fileIn, wholeCorpus } from './start.js';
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
  /** For a tool that gives them. */
  references?: NameIndex;
  warnings: string[];
}

export async function openCorpus(
  oracle: Oracle,
  subject: Subject,
  declared: Tool,
): Promise<Corpus> {
  refuseManual(subject, 'say what is true of a smaller copy');
  if (!canRun(declared))
    throw new InputError(`${declared.name} has no command, so it cannot be run on less.`);
  refuseOtherLanguage(declared, subject);
  refuseLackingNames(declared, subject);
  const derivation = await oracle.derive(subject, { references: needsNames(declared) });
  const { graph: merged, references, warnings } = await oracle.merge(subject, derivation);
  return {
    subject,
    tool: asRecorded(declared, readFinding(subject)),
    derived: toGraph(subject.language, derivation),
    merged,
    references,
    warnings,
  };
}

/** Every axis, until a whole round takes nothing away. */
async function reduce(problem: Problem): Promise<void> {
  await reduceFiles(problem, { isWhole: true });
  await problem.repeat(async () => {
    for (const pass of [reduceParts, reduceStatements, reduceNesting, reduceLines, reduceFiles])
      await pass(problem);
  });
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

async function solve(
  problem: Problem,
  { subject, tool }: Corpus,
  start: Candidate,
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
    const { fault } = start;
    if ('reference' in fault)
      await confirm(problem, await observeFault(problem, { ...start, fault, lines }), { seen: 1 });
    else await confirm(problem, { ...start, lines });
    await reduce(problem);
    core = [...problem.best.files.keys()];
    isRepeat = options.isRepeat?.(await shapeOf(problem)) ?? false;
    if (isRepeat) return;
    await confirm(problem, await withOwnConfig(problem, workspaceRoot), { times: 2 });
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

/** What to shrink: a crash, a hang, an edge, or the name at a position. */
export type Wanted = Fault | Pair | Position;

async function startOf(oracle: Oracle, corpus: Corpus, wanted: Wanted): Promise<Candidate> {
  const { subject, tool, derived, merged } = corpus;
  const fact = 'line' in wanted ? 'references' : 'source' in wanted && 'edges';
  if (fact && !isScoredOn(tool, fact))
    throw new InputError(
      `${tool.name} is not scored on ${fact}. Add them to its "facts", or give ${fact === 'edges' ? '--at' : '--source and --target'}.`,
    );
  const whole = await wholeCorpus(subject, tool);
  if ('source' in wanted) return { ...whole, fault: faultOf(subject, wanted, derived, merged) };
  if (!('line' in wanted)) return { ...whole, fault: wanted };
  const truth = await openTruth(oracle, subject, corpus.references!);
  const file = fileIn(subject, wanted.file);
  const use = useToShrink(truth, { ...wanted, file });
  return { ...whole, fault: faultIn(whole, truth, { file, use }) };
}

/** Reduces one fault of a tool to a new fixture. The corpus is only read. */
export async function shrink(
  oracle: Oracle,
  corpus: Corpus,
  wanted: Wanted,
  options: ShrinkOptions,
): Promise<Shrunk> {
  const { subject, tool } = corpus;
  const start = await startOf(oracle, corpus, wanted);
  if (options.baseline && anchorFiles(start.fault).length === 0) {
    throw new InputError(
      `A baseline holds wrong answers, and cannot excuse a ${start.fault.kind}. Leave out --baseline.`,
    );
  }
  const problem = new Problem(oracle, subject, tool, options);
  problem.onProgress = options.onProgress;
  try {
    return await solve(problem, corpus, start, options);
  } finally {
    problem.close();
  }
}
