import { join } from 'node:path';
import {
  displayPath,
  outputFolder,
  resolveFolder,
  writeSafely,
  type FixtureLocation,
} from '../files/index.js';
import { CONFIG_FILE } from '../language/index.js';
import { InputError } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { observedCalls, type ObservedCalls } from './calls/freeze.js';
import type { CallCounts } from './calls/runs.js';
import { moduleText } from './driver.js';
import { FROZEN, readFrozenFile, serializeFrozen, type FrozenEdge } from './formats/index.js';
import { packsTarget } from './observe.js';
import { assessFolder, toFrozen, versionOf, type Pack } from './paths.js';
import {
  declaredScenarios,
  isSomeoneElses,
  observedVersion,
  openForScenarios,
  readScenarios,
  testModuleName,
  type NamedScenario,
} from './scenarios.js';
import type { Stability } from './stability.js';
import { removeStrayTests } from './thaw.js';

export interface Crystal extends Stability {
  scenario?: string;
  edges: FrozenEdge[];
  /** Only if it is of calls, and not of a path. */
  calls?: CallCounts;
  /** The files that were written, from the fixture. */
  written: string[];
}

export interface FreezeOptions {
  scenario?: string;
  packs?: string;
  minRuns?: number;
}

interface ObservedPath {
  scenario: NamedScenario;
  packs: Pack[];
  stability: Stability;
}

interface Observed {
  paths: ObservedPath[];
  calls: ObservedCalls[];
  warnings: string[];
}

function scenariosFor(
  location: FixtureLocation,
  { scenario, packs }: FreezeOptions,
): NamedScenario[] {
  const all = readScenarios(location, scenario).filter(({ pytest }) => !pytest);
  if (all.length === 0)
    throw new InputError('A test suite is frozen from its calls. Run "observe --calls" first.');
  const fitting = all.filter(({ entry }) => Boolean(entry) === (packs === undefined));
  if (packs === undefined) {
    if (fitting.length > 0) return fitting;
    throw new InputError('A scenario with no "entry" is frozen from packs. Give --packs FOLDER.');
  }
  const chosen = fitting.length > 0 ? fitting : all;
  if (chosen.length === 1) return chosen;
  throw new InputError(
    `Say which scenario the packs are of, with --scenario: ${chosen.map(({ name }) => name).join(', ')}.`,
  );
}

function observedPaths(
  location: FixtureLocation,
  scenarios: readonly NamedScenario[],
  { packs, minRuns }: FreezeOptions,
): ObservedPath[] {
  return scenarios.map((scenario) => ({
    scenario,
    ...assessFolder(
      packs ?? outputFolder(location, packsTarget(scenario.name)),
      minRuns ?? scenario.minRuns,
    ),
  }));
}

/** Imports and calls are observed apart, so old runs of one must not hold up new runs of the other. */
function withCalls(subject: Subject, all: ObservedCalls[], options: FreezeOptions): Observed {
  const entries = declaredScenarios(subject).filter(
    ({ name, entry }) => entry && name === (options.scenario ?? name),
  );
  const run = observedPaths(subject, entries, options).filter(({ packs }) => packs.length > 0);
  const paths = run.filter(
    (one) => versionOf(one.packs) === observedVersion(subject, one.scenario),
  );
  const calls = all.filter((one) => one.isCurrent(subject));
  const outdated =
    (what: string, command: string) =>
    ({ scenario }: { scenario: NamedScenario }): string =>
      `The sources have changed since the ${what} of ${scenario.name} were observed. To freeze them, run "${command}" again.`;
  const warnings = [
    ...all.filter((one) => !calls.includes(one)).map(outdated('calls', 'observe --calls')),
    ...run.filter((one) => !paths.includes(one)).map(outdated('imports', 'observe')),
  ];
  if (paths.length + calls.length === 0) throw new InputError(warnings.join('\n'));
  return { paths, calls, warnings };
}

/** Calls give no edges, so they show only in a fixture that keeps references. */
export const idleCallsWarnings = ({ config }: Subject): string[] =>
  config.references
    ? []
    : [
        `The calls will show in "references", but not in "check" or "update". For those, set "references": true in ${CONFIG_FILE}.`,
      ];

async function freeze(
  oracle: Oracle,
  subject: Subject,
  { paths, calls }: Observed,
  kind: 'imports' | 'packs',
): Promise<Crystal[]> {
  const frozen = readFrozenFile(subject);
  const files = new Map<string, string>();
  const crystals: Crystal[] = [];
  for (const { scenario, packs, stability } of paths) {
    const stage = { oracle, subject, scenario };
    const one = await toFrozen(stage, packs, stability, kind);
    frozen.scenarios[scenario.name] = one;
    // A pinned fixture's folder has no sources for a test to run.
    const modules = subject.config.source ? [] : [testModuleName(scenario.name)];
    for (const module of modules) files.set(module, moduleText(stage, one));
    crystals.push({
      scenario: scenario.name,
      ...stability,
      edges: one.edges,
      written: [FROZEN.fileName, ...modules],
    });
  }
  for (const { scenario, stability, frozen: one } of calls) {
    frozen.calls[scenario.name] = one;
    crystals.push({ scenario: scenario.name, ...stability, edges: [], written: [FROZEN.fileName] });
  }
  const foreign = [...files.keys()].find((file) => isSomeoneElses(join(subject.root, file)));
  if (foreign)
    throw new InputError(
      `${displayPath(join(subject.root, foreign))} was not written by crystallize, which needs that name. Rename it.`,
    );
  // A test goes only beside what it replays, also if this is stopped half way.
  writeSafely(join(subject.root, FROZEN.fileName), serializeFrozen(frozen.scenarios, frozen.calls));
  for (const [file, text] of files) writeSafely(join(subject.root, file), text);
  removeStrayTests(subject, frozen);
  return crystals;
}

/** Freezes each scenario's path and calls, or nothing if one is not stable. It runs no fixture code. */
export async function crystallize(
  oracle: Oracle,
  location: FixtureLocation,
  caller: Caller,
  options: FreezeOptions,
): Promise<{ crystals: Crystal[]; warnings: string[] }> {
  const packs = options.packs === undefined ? undefined : resolveFolder(options.packs);
  const nothing = { edges: [], written: [] };
  // Packs that do not agree need no scenario to be refused.
  if (packs !== undefined && !assessFolder(packs, options.minRuns ?? 1).stability.stable)
    return {
      crystals: [{ ...assessFolder(packs, options.minRuns).stability, ...nothing }],
      warnings: [],
    };

  let opened: Promise<Subject> | undefined;
  const open = (): Promise<Subject> => (opened ??= openForScenarios(location, caller));
  const calls = packs === undefined ? observedCalls(location, options) : [];
  const observed =
    calls.length > 0
      ? withCalls(await open(), calls, options)
      : {
          paths: observedPaths(location, scenariosFor(location, options), { ...options, packs }),
          calls,
          warnings: [],
        };
  const all = [...observed.paths, ...observed.calls];
  if (all.some(({ stability }) => !stability.stable)) {
    const crystals = all.map(({ scenario, stability }) => ({
      scenario: scenario.name,
      ...stability,
      ...nothing,
    }));
    return { crystals, warnings: observed.warnings };
  }
  const subject = await open();
  return {
    crystals: await freeze(oracle, subject, observed, packs === undefined ? 'imports' : 'packs'),
    warnings: [
      ...observed.warnings,
      ...(observed.calls.length > 0 ? idleCallsWarnings(subject) : []),
    ],
  };
}
