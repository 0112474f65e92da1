// Turns a folder of packs into the path that is frozen.
import { join } from 'node:path';
import * as z from 'zod';
import { digestValue, isFolder, readFolder, readJsonFile } from '../files/index.js';
import { InputError } from '../model/index.js';
import { codeSites, twinsOf } from '../oracle/index.js';
import type { EvidencePack } from './capture.js';
import type { Stage } from './driver.js';
import type { FrozenEdge, FrozenScenario } from './formats/index.js';
import { observedVersion, refuseWithoutClaims } from './scenarios.js';
import { assessStability, type Stability } from './stability.js';

export type Pack = EvidencePack & { version?: unknown };

export const versionOf = (packs: readonly Pack[]): string | undefined =>
  packs.map(({ version }) => version).find((version) => typeof version === 'string');

export function assessFolder(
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

export async function toFrozen(
  stage: Stage,
  packs: readonly Pack[],
  stability: Stability,
  kind: FrozenScenario['kind'],
): Promise<FrozenScenario> {
  const { oracle, subject, scenario } = stage;
  await refuseWithoutClaims(oracle, subject, scenario);
  const path = { kind, runs: packs.length, trajectories: stability.trajectories };
  const stated = versionOf(packs);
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
