import { join } from 'node:path';
import * as z from 'zod';
import { isFile, readOutput, writeSafely } from '../files/index.js';
import { SCENARIO_TIMEOUT_SECONDS } from '../language/index.js';
import { InputError } from '../model/index.js';
import { visibleFiles, type Oracle, type Subject } from '../oracle/index.js';
import {
  ChildError,
  describeEnding,
  quoteOutput,
  runChild,
  Scratch,
  withScratch,
} from '../process/index.js';
import type { EvidencePack } from './capture.js';
import type { FrozenScenario } from './formats/index.js';
import { generateTestModule, SCENARIO_LANGUAGE, type NamedScenario } from './scenarios.js';

export const outcomeFields = { failure: z.string().optional(), error: z.string().optional() };

const reportSchema = z.object({
  ...outcomeFields,
  loads: z.array(z.tuple([z.string(), z.number(), z.string(), z.string()])).default([]),
});

export type Report = z.output<typeof reportSchema>;

export interface Stage {
  oracle: Oracle;
  subject: Subject;
  scenario: NamedScenario;
}

export type Path = Pick<FrozenScenario, 'kind' | 'trajectories' | 'runs' | 'observed'>;

export function moduleText({ subject, scenario }: Stage, path: Path): string {
  const roots = SCENARIO_LANGUAGE.scenarios.searchPath(subject);
  return generateTestModule({ name: scenario.name, scenario, ...path, roots });
}

export function inScratchCopy<Result>(
  subject: Subject,
  use: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  return withScratch(new Scratch(subject.sourceRoot), (scratch) => {
    scratch.sync(visibleFiles(subject));
    return use(scratch);
  });
}

interface DriverRun {
  /** Of the language's program. */
  args: string[];
  cwd: string;
  /** The file that the driver writes its outcome to. */
  report: string;
  timeoutSeconds: number;
}

export async function runDriver<Outcome extends { error?: string }>(
  { oracle, subject, scenario }: Stage,
  scratch: Scratch,
  schema: z.ZodType<Outcome>,
  { args, cwd, report, timeoutSeconds }: DriverRun,
): Promise<Outcome> {
  const { runtime } = SCENARIO_LANGUAGE;
  const { values } = await oracle.toolValues(subject, [runtime.placeholder]);
  const [file, ...first] = values[runtime.placeholder]!;
  const inherited = Object.entries({ ...subject.caller.environment, ...subject.config.env }).filter(
    ([name]) => !runtime.isSteering(name),
  );
  const environment = { ...Object.fromEntries(inherited), TMPDIR: scratch.top };
  const result = await runChild(
    { file: file!, args: [...first, ...args], cwd, environment },
    { timeoutSeconds },
  );
  if (!isFile(report)) {
    const fault = result.timedOut ? `did not end in ${timeoutSeconds} s` : describeEnding(result);
    throw new ChildError(`The scenario ${scenario.name} ${fault}.${quoteOutput(result.stderr)}`);
  }
  const outcome = readOutput(schema, report);
  if (outcome.error)
    throw new InputError(`The scenario ${scenario.name} cannot run: ${outcome.error.trim()}`);
  return outcome;
}

/** Runs the generated test as a script. `judge` takes a snapshot, after a run if it has an entry. */
export function drive(
  stage: Stage,
  scratch: Scratch,
  task: 'replay' | 'judge',
  path: Path,
  seed = 1,
): Promise<Report> {
  const { runtime } = SCENARIO_LANGUAGE;
  const module = join(scratch.top, `driver${runtime.extension}`);
  const report = join(scratch.top, 'report.json');
  writeSafely(module, moduleText(stage, path));
  // The driver keeps the scenario's own time-out for each run and request. This one is for a stuck claim.
  const timeoutSeconds =
    (stage.scenario.timeout ?? SCENARIO_TIMEOUT_SECONDS) *
      (path.kind === 'packs' ? path.trajectories.length + 1 : 1) +
    30;
  const args = [...runtime.scriptArguments(module), task, report, scratch.root, String(seed)];
  return runDriver(stage, scratch, reportSchema, {
    args,
    cwd: scratch.root,
    report,
    timeoutSeconds,
  });
}

/** A run's loads as a pack. If its claims failed, none of its steps is a success. */
export function toPack(
  { loads, failure }: Report,
  version: string,
): EvidencePack & { version: string } {
  const steps = new Map<
    string,
    { source: string; action: string; target: string; lines: number[] }
  >();
  for (const [source, line, action, target] of loads) {
    const key = [source, action, target].join('\0');
    steps.set(key, { source, action, target, lines: [...(steps.get(key)?.lines ?? []), line] });
  }
  const observations = [...steps.values()].map(({ source, action, target, lines }) => ({
    kind: 'realization',
    step_id: source,
    data: { surface: 'import', raised: failure, mechanics: { action, target }, lines },
  }));
  return { version, observations };
}

export const NO_PATH: Path = { kind: 'imports', trajectories: [], runs: 0, observed: '' };
