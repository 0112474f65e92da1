import { displayPath } from '../../../libs/files/index.js';
import {
  abridge,
  briefBeside,
  count,
  describePosition,
  EDGES,
  InputError,
  pathWord,
  type Pair,
  type Position,
} from '../../../libs/model/index.js';
import { locateFolder, openSubject, type Subject } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { findTool, readTools } from '../../../libs/score/index.js';
import * as shrinker from '../../../libs/shrink/index.js';
import { useOracle } from '../each-fixture.js';
import { freeFolder, hint } from '../hints.js';
import { finishOnInterrupt } from '../interrupt.js';
import type { CommonOptions } from '../options.js';
import { showStatus } from '../progress.js';
import { conclude, EXIT, printWarning, raiseExitCode } from '../terminal.js';

interface ShrinkOptions
  extends CommonOptions, Partial<Pair>, Omit<shrinker.ShrinkOptions, 'signal'> {
  tool?: string;
  at?: Position;
  crash?: string;
  hang?: boolean;
  all?: boolean;
  resume?: boolean;
  limit: number;
  timeout?: number;
}

const LICENCE =
  "The lines that remain are under the corpus's licence. Check it before you commit them.";

function wantedFault(
  { source, target, at, crash, hang, all, resume }: ShrinkOptions,
  subject: Subject,
): shrinker.Wanted | undefined {
  const ways = [source ?? target, at, crash, hang, all, resume].filter(Boolean);
  if (ways.length !== 1 || Boolean(source) !== Boolean(target)) {
    throw new InputError(
      'Give one of: --source with --target, --at FILE:LINE:COLUMN, --crash TEXT, --hang, --all, --resume.',
    );
  }
  if (resume) return shrinker.recordedFinding(subject).fault;
  if (at) return at;
  if (source && target) return { source, target };
  return crash ? { kind: 'crash', text: crash } : hang ? { kind: 'hang' } : undefined;
}

function describe(
  { out, files, controls, finding, minimal, runs }: shrinker.Shrunk,
  options: CommonOptions,
): string[] {
  const place = displayPath(out!);
  return [
    `Wrote ${place}: ${count(files.length, 'file')}, after ${count(runs.total, 'run')} of ${finding.tool} (${runs.files} to choose the files)`,
    ...abridge(files, briefBeside(place), 'file', String).map((line) => `  ${line}`),
    ...controls.map((file) => `  ${file} (a control)`),
    ...finding.exercised.map(({ part }) => `  needs ${part}`),
    ...(minimal
      ? []
      : [
          `To go on, run: ${hint(`shrink ${pathWord(place)} --resume --out ${pathWord(freeFolder(place))}`, options)}`,
        ]),
  ];
}

/** A corpus outside the workspace, such as another checkout, is still scored by this one's tools. */
async function openWithTools(dir: string): Promise<Subject> {
  const subject = await openSubject(locateFolder(dir), thisCaller());
  return (await readTools(subject.workspaceRoot)).length > 0
    ? subject
    : { ...subject, workspaceRoot: locateFolder('.').workspaceRoot };
}

export async function shrink(dir: string, options: ShrinkOptions): Promise<void> {
  const subject = await openWithTools(dir);
  const wanted = wantedFault(options, subject);
  const name =
    options.tool ?? (options.resume ? shrinker.recordedFinding(subject).finding.tool : undefined);
  if (name === undefined) throw new InputError('Give the tool with --tool NAME.');
  const declared = findTool(await readTools(subject.workspaceRoot), name);
  const early = new AbortController();
  early.signal.onabort = (): void =>
    printWarning('Writing the best result so far. To quit without it, press Ctrl-C again.');
  const onProgress = ({ runs, files, stage, hasResult }: shrinker.Progress): void => {
    if (hasResult) finishOnInterrupt(early);
    showStatus(`${stage}: ${count(files, 'file')} left, ${count(runs, 'run')}`);
  };

  await useOracle(options, async (oracle) => {
    const corpus = await shrinker.openCorpus(oracle, subject, {
      ...declared,
      timeout: options.timeout ?? declared.timeout,
    });
    for (const warning of corpus.warnings) printWarning(warning);
    const settings = { ...options, onProgress, signal: early.signal };
    if (wanted) {
      const shrunk = await shrinker.shrink(oracle, corpus, wanted, settings);
      for (const warning of shrunk.warnings) printWarning(warning);
      conclude(options, { ...shrunk, out: displayPath(shrunk.out!) }, describe(shrunk, options));
      return printWarning(LICENCE);
    }
    const { attempted, found } = await shrinker.shrinkAll(oracle, corpus, settings);
    const lines = attempted.flatMap((one) => {
      const title = `${one.kind} ${'source' in one ? EDGES.describe(one) : `${one.name} at ${describePosition(one)}`}`;
      if ('error' in one) return [`${title}: ${one.error}`];
      for (const warning of one.warnings) printWarning(`${title}: ${warning}`);
      return one.sameAs
        ? [`${title}: the same shape as ${one.sameAs}`]
        : [`${title}:`, ...describe(one, options)];
    });
    conclude(options, { found, results: attempted }, [
      ...lines,
      `Took ${attempted.length} of ${count(found, 'finding')}.`,
    ]);
    if (attempted.some((one) => 'error' in one)) raiseExitCode(EXIT.error);
    if (attempted.length > 0) printWarning(LICENCE);
  });
}

export async function reproduce(dir: string, options: CommonOptions): Promise<void> {
  const result = await useOracle(options, async (oracle) =>
    shrinker.reproduce(oracle, await openWithTools(dir)),
  );
  const verdict = `${result.reproduced ? 'Still there' : 'Fixed'}: ${result.fault}`;
  conclude(options, result, [...result.differences, verdict], result.reproduced);
}
