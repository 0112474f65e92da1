import { FROZEN } from '../../../libs/crystallize/formats/index.js';
import * as engine from '../../../libs/crystallize/index.js';
import { abridge, briefBeside, count, pathWord } from '../../../libs/model/index.js';
import { locateFolder } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { useOracle } from '../each-fixture.js';
import { folderWord, hint } from '../hints.js';
import type { CommonOptions } from '../options.js';
import { conclude, printWarning } from '../terminal.js';

type Options = CommonOptions & engine.FreezeOptions & { runs?: number; calls?: boolean };

const open = (dir: string): ReturnType<typeof engine.openForScenarios> =>
  engine.openForScenarios(locateFolder(dir), thisCaller());

export async function observe(dir: string, options: Options): Promise<void> {
  const subject = await open(dir);
  const results = await useOracle<engine.Observation[]>(options, (oracle) =>
    (options.calls ? engine.observeCalls : engine.observe)(oracle, subject, options),
  );
  const lines = results.flatMap(({ scenario, reason, failures }) => [
    `${scenario}: ${reason}`,
    ...failures.map((text) => `  ${options.calls ? text.replaceAll('\n', '\n    ') : text}`),
  ]);
  if (results.every(({ stable }) => stable)) {
    const only = options.scenario ? ` --scenario ${options.scenario}` : '';
    lines.push(`To freeze this, run: ${hint(`crystallize ${pathWord(dir)}${only}`, options)}`);
    if (options.calls) engine.idleCallsWarnings(subject).forEach(printWarning);
  }
  conclude(
    options,
    { results },
    lines,
    results.some(({ failures }) => failures.length > 0),
  );
}

export async function crystallize(dir: string, options: Options): Promise<void> {
  const location = locateFolder(dir);
  const { crystals: scenarios, warnings } = await useOracle(options, (oracle) =>
    engine.crystallize(oracle, location, thisCaller(), options),
  );
  const update = hint(`update ${folderWord(location.root)}`, options);
  const deciding = scenarios.find(({ stable }) => !stable) ?? scenarios[0]!;
  const lines = scenarios.flatMap(
    ({ scenario = 'the packs', reason, edges, written, trajectories, calls }) => [
      `${scenario}: ${reason}`,
      ...(written.length > 0
        ? [
            `  froze ${calls ? count(calls.agreed, 'call site') : count(trajectories.length, 'step')} in ${written.join(' and ')}`,
          ]
        : []),
      ...abridge(
        edges,
        briefBeside(FROZEN.fileName),
        'edge',
        ({ source, target }) => `+ ${source} → ${target}`,
      ).map((line) => `  ${line}`),
    ],
  );
  warnings.forEach(printWarning);
  for (const name of deciding.stable ? engine.orphanedScenarios(location) : [])
    printWarning(
      `${name} is no scenario now, but its frozen edges still count. To drop them, run: fixture-oracle thaw ${pathWord(dir)} --scenario ${name}`,
    );
  if (!deciding.stable)
    lines.push(
      `Nothing was written.${deciding.observations === 0 && !options.packs ? ' Run observe first.' : ''}`,
    );
  else if (scenarios.some(({ edges }) => edges.length > 0))
    lines.push(`To accept the edges, run: ${update}`);
  else if (scenarios.some(({ calls }) => calls) && (await open(dir)).config.references)
    lines.push(`To accept the references, run: ${update}`);
  conclude(
    options,
    scenarios.length > 1 ? { ...deciding, scenarios } : deciding,
    lines,
    !deciding.stable,
  );
}

export function thaw(dir: string, options: Options): void {
  const thawed = engine.thaw(locateFolder(dir), options.scenario);
  conclude(
    options,
    { thawed },
    thawed.map((name) => `${name}: thawed`),
  );
}

export async function replay(dir: string, options: Options): Promise<void> {
  const results = await useOracle(options, async (oracle) =>
    engine.replayFixture(oracle, await open(dir), options.scenario),
  );
  conclude(
    options,
    { results },
    results.flatMap(engine.describeReplay),
    results.some(({ passed }) => !passed),
  );
}
