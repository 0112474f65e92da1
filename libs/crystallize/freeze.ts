import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import {
  changeDisk,
  digestValue,
  displayPath,
  isFile,
  isFolder,
  outputFolder,
  readBytes,
  readFolder,
  readJsonFile,
  resolveFolder,
  writeSafely,
  type FixtureLocation,
} from '../files/index.js';
import { GENERATED_MARK } from '../language/index.js';
import { didYouMean, InputError } from '../model/index.js';
import { codeSites, twinsOf, type Oracle } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import type { EvidencePack } from './capture.js';
import { moduleText, type Stage } from './driver.js';
import {
  FROZEN,
  readFrozen,
  serializeFrozen,
  type FrozenEdge,
  type FrozenScenario,
} from './formats/index.js';
import { packsTarget } from './observe.js';
import {
  observedVersion,
  openForScenarios,
  readScenarios,
  refuseWithoutClaims,
  testModuleName,
  type NamedScenario,
} from './scenarios.js';
import { assessStability, type Stability } from './stability.js';

type Pack = EvidencePack & { version?: unknown };

export interface Crystal extends Stability {
  scenario?: string;
  edges: FrozenEdge[];
  /** The files that were written, from the fixture. */
  written: string[];
}

export interface FreezeOptions {
  scenario?: string;
  packs?: string;
  minRuns?: number;
}

function assessFolder(
  folder: string,
  minRuns: number | undefined,
): { packs: Pack[]; stability: Stability } {
  const labels = (isFolder(folder) ? readFolder(folder) : [])
    .map(({ name }) => name)
    .filter((name) => /^[^.].*\.json$/i.test(name))
    .sort((left, right) => left.localeCompare(right, 'en', { numeric: true }));
  const packs = labels.map(
    (name) =>
      readJsonFile(
        { schema: z.looseObject({}), whenEmpty: undefined },
        join(folder, name),
      ) as unknown as Pack,
  );
  return { packs, stability: assessStability(packs, { minRuns, labels }) };
}

const loadSchema = z.object({
  step_id: z.string(),
  data: z.object({
    mechanics: z.object({ action: z.string(), target: z.string() }),
    lines: z.array(z.number()),
  }),
});

/** The loads that the compiler does not already give a site for. */
async function computedEdges({ oracle, subject }: Stage, pack: Pack): Promise<FrozenEdge[]> {
  const { files, edges } = await oracle.derive(subject);
  const frozen: FrozenEdge[] = [];
  for (const { step_id: source, data } of pack.observations.map((one) => loadSchema.parse(one))) {
    const { action, target } = data.mechanics;
    const own = edges.filter((edge) => edge.source === source);
    const known = own.find((edge) => edge.target === target && edge.relation === 'imports');
    if (!files.includes(source) || !files.includes(target) || (known && action === 'import'))
      continue;
    const sites = await codeSites(oracle, subject, source);
    for (const line of data.lines) {
      // Where the rules resolve a statement, their word stands.
      if (action === 'import' && own.some((edge) => edge.sites.some((site) => site.line === line)))
        continue;
      const site = sites.findLast((one) => one.line <= line && line <= one.endLine);
      if (!site || known?.sites.some((one) => site.line <= one.line && one.line <= site.endLine))
        continue;
      const twins = twinsOf(sites, site);
      const among: FrozenEdge['among'] =
        twins.length > 1 ? [twins.indexOf(site) + 1, twins.length] : undefined;
      frozen.push({ source, target, container: site.container, code: site.code, among });
    }
  }
  return frozen;
}

async function toFrozen(
  stage: Stage,
  packs: readonly Pack[],
  stability: Stability,
  kind: FrozenScenario['kind'],
): Promise<FrozenScenario> {
  const { oracle, subject, scenario } = stage;
  await refuseWithoutClaims(oracle, subject, scenario);
  const path = { kind, runs: packs.length, trajectories: stability.trajectories };
  const stated = packs.map(({ version }) => version).find((version) => typeof version === 'string');
  if (kind === 'packs')
    return {
      ...path,
      observed: scenario.version ?? stated ?? `packs ${digestValue(packs).slice(0, 12)}`,
      edges: [],
    };
  const now = observedVersion(subject, scenario);
  if (stated !== now)
    throw new InputError(
      `The sources have changed since ${scenario.name} was observed. Run observe again.`,
    );
  return {
    ...path,
    observed: scenario.version ?? `sources ${now}`,
    edges: await computedEdges(stage, packs[0]!),
  };
}

function scenariosFor(
  location: FixtureLocation,
  { scenario, packs }: FreezeOptions,
): NamedScenario[] {
  const all = readScenarios(location, scenario);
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

const isSomeoneElses = (module: string): boolean =>
  isFile(module) && !readBytes(module).includes(GENERATED_MARK);

/** What is frozen under a name that no scenario has now. Its edges still count. */
export function orphanedScenarios(location: FixtureLocation): string[] {
  const declared = readScenarios(location).map(({ name }) => name);
  return Object.keys(readFrozen(location)).filter((name) => !declared.includes(name));
}

/** Freezes each scenario's path, or nothing at all if one is not stable. It runs no fixture code. */
export async function crystallize(
  oracle: Oracle,
  location: FixtureLocation,
  caller: Caller,
  options: FreezeOptions,
): Promise<Crystal[]> {
  const given = options.packs === undefined ? undefined : resolveFolder(options.packs);
  const nothing = { edges: [], written: [] };
  // Packs that do not agree need no scenario to be refused.
  const early =
    given === undefined ? undefined : assessFolder(given, options.minRuns ?? 1).stability;
  if (given !== undefined && !early?.stable)
    return [{ ...assessFolder(given, options.minRuns).stability, ...nothing }];

  const assessed = scenariosFor(location, options).map((scenario) => ({
    scenario,
    ...assessFolder(
      given ?? outputFolder(location, packsTarget(scenario.name)),
      options.minRuns ?? scenario.minRuns,
    ),
  }));
  if (assessed.some(({ stability }) => !stability.stable)) {
    return assessed.map(({ scenario, stability }) => ({
      scenario: scenario.name,
      ...stability,
      ...nothing,
    }));
  }

  const subject = await openForScenarios(location, caller);
  const frozen = readFrozen(location);
  const files = new Map<string, string>();
  const crystals: Crystal[] = [];
  for (const { scenario, packs, stability } of assessed) {
    const stage = { oracle, subject, scenario };
    const one = await toFrozen(stage, packs, stability, given === undefined ? 'imports' : 'packs');
    frozen[scenario.name] = one;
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
  const foreign = [...files.keys()].find((file) => isSomeoneElses(join(location.root, file)));
  if (foreign)
    throw new InputError(
      `${displayPath(join(location.root, foreign))} was not written by crystallize, which needs that name. Rename it.`,
    );
  for (const [file, text] of files.set(FROZEN.fileName, serializeFrozen(frozen)))
    writeSafely(join(location.root, file), text);
  return crystals;
}

/** Undoes `crystallize`, and gives the names of the scenarios. */
export function thaw(location: FixtureLocation, only?: string): string[] {
  const frozen = readFrozen(location);
  const names = Object.keys(frozen).filter((name) => name === (only ?? name));
  if (names.length === 0) {
    const hint =
      only === undefined
        ? ''
        : ` under the name "${only}".${didYouMean(only, Object.keys(frozen))}`;
    throw new InputError(`Nothing is frozen in ${displayPath(location.root)}${hint || '.'}`);
  }
  const rest = Object.entries(frozen).filter(([name]) => !names.includes(name));
  const path = join(location.root, FROZEN.fileName);
  const gone = [
    ...names
      .map((name) => join(location.root, testModuleName(name)))
      .filter((file) => !isSomeoneElses(file)),
    ...(rest.length > 0 ? [] : [path]),
  ];
  if (rest.length > 0) writeSafely(path, serializeFrozen(Object.fromEntries(rest)));
  for (const file of gone) changeDisk(file, () => rmSync(file, { force: true }));
  return names;
}
