// Runs a scenario under the call tracer, and turns what it saw into the index's own names.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isFile, readBytes, writeSafely } from '../../files/index.js';
import { SCENARIO_TIMEOUT_SECONDS } from '../../language/index.js';
import {
  describePosition,
  InputError,
  remember,
  type Definition,
  type NameIndex,
  type Use,
} from '../../model/index.js';
import { visibleFiles, type Subject } from '../../oracle/index.js';
import type { Scratch } from '../../process/index.js';
import { inScratchCopy, outcomeFields, runDriver, type Stage } from '../driver.js';
import { SCENARIO_LANGUAGE } from '../scenarios.js';

const SUITE_TIMEOUT_SECONDS = 3600;
/** For reading the sources before the first run, and for the claims. */
const SPARE_SECONDS = 600;

const position = z.tuple([z.string(), z.int(), z.int()]);

const reportSchema = z.object({
  ...outcomeFields,
  calls: z.array(z.tuple([position, z.array(position)])).default([]),
});

type Calls = z.output<typeof reportSchema>['calls'];

export interface CallRun {
  /** Why the suite or the claims did not hold. */
  failure?: string;
  /** What each watched site reached in the fixture. One that reached nothing there is absent. */
  reached: Map<Use, Definition[]>;
}

/** The positions in a file that the run has rewritten are not those of the index. */
function rewrittenIn({ listing }: Subject, { root }: Scratch): (file: string) => boolean {
  const known = new Map<string, boolean>();
  return (file) =>
    remember(known, file, () => {
      const copy = join(root, file);
      return !isFile(copy) || !readBytes(copy).equals(readBytes(listing.locate(file)));
    });
}

function toReached(
  calls: Calls,
  sites: ReadonlyMap<string, Use>,
  definitions: ReadonlyMap<string, Definition>,
  isRewritten: (file: string) => boolean,
): CallRun['reached'] {
  const find = <Found>(table: ReadonlyMap<string, Found>, at: Calls[0][0]): Found | undefined =>
    isRewritten(at[0]) ? undefined : table.get(at.join(':'));
  const reached: CallRun['reached'] = new Map();
  for (const [site, places] of calls) {
    const use = find(sites, site);
    const targets = places.flatMap((place) => find(definitions, place) ?? []);
    if (use && targets.length > 0) reached.set(use, targets);
  }
  return reached;
}

/** Runs it up to `runs` times, each with another hash seed. A run that fails is the last. */
export async function watchCalls(
  stage: Stage,
  index: NameIndex,
  isWatched: (use: Use) => boolean,
  runs: number,
): Promise<CallRun[]> {
  const { subject, scenario } = stage;
  const { scenarios, runtime } = SCENARIO_LANGUAGE;
  const sites = new Map<string, Use>();
  const definitions = new Map<string, Definition>();
  const watched = new Map<string, number[][]>();
  for (const { file, ...names } of index.files) {
    if (!file.endsWith(runtime.extension)) continue;
    const uses = names.uses.filter((use) => use.role === 'call' && isWatched(use));
    watched.set(
      file,
      uses.map(({ line, column }) => [line, column]),
    );
    for (const use of uses) sites.set(describePosition({ file, ...use }), use);
    for (const one of names.definitions) definitions.set(describePosition(one), one);
  }
  if (watched.size === 0)
    throw new InputError(`The fixture has no ${runtime.extension} file to watch.`);
  const { pytest, entry, args = [], claims } = scenario;
  const { timeout = pytest ? SUITE_TIMEOUT_SECONDS : SCENARIO_TIMEOUT_SECONDS } = scenario;

  return inScratchCopy(subject, async (scratch) => {
    const driver = join(scratch.top, 'driver');
    const command = scenarios.placeCallDriver(driver);
    const results = join(scratch.top, 'run');
    const [path, report, trace, loads] = ['task', 'report', 'trace', 'loads'].map((name) =>
      join(results, `${name}.json`),
    );
    const task = {
      ...{ pytest, entry, args, claims, timeout, driver, report, trace, loads },
      root: scratch.root,
      roots: scenarios.searchPath(subject),
      plan: join(scratch.top, 'plan'),
      watched: Object.fromEntries(watched),
    };
    const all: CallRun[] = [];
    for (let seed = 1; seed <= runs && !all.at(-1)?.failure; seed += 1) {
      scratch.sync(visibleFiles(subject));
      rmSync(results, { recursive: true, force: true });
      writeSafely(path!, JSON.stringify({ ...task, seed }));
      const { failure, calls } = await runDriver(stage, scratch, reportSchema, {
        args: [...command, path!],
        cwd: driver,
        report: report!,
        timeoutSeconds: timeout + SPARE_SECONDS,
      });
      const isRewritten = rewrittenIn(subject, scratch);
      all.push({ failure, reached: toReached(calls, sites, definitions, isRewritten) });
    }
    return all;
  });
}
