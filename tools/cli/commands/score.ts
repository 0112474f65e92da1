import pLimit from 'p-limit';
import { repositoryPaths, writeOutputs, type FixtureLocation } from '../../../libs/files/index.js';
import { CONFIG_FILE } from '../../../libs/language/index.js';
import { brevityOf, InputError, messageOf, OracleError } from '../../../libs/model/index.js';
import { resultFiles } from '../../../libs/oracle/formats/index.js';
import {
  clearingOnFailure,
  generateFixture,
  openSubject,
  selectFixtures,
  TARGETS,
  type Oracle,
} from '../../../libs/oracle/index.js';
import { thisCaller, TOOLS_AT_ONCE } from '../../../libs/process/index.js';
import { TOOLS_FILE } from '../../../libs/score/formats/index.js';
import {
  findTool,
  readEarlierScores,
  recallScores,
  SCORE_OUTPUTS,
  scoreFixture,
  toolsAround,
  toScoreboard,
  writeScores,
  type Scoring,
} from '../../../libs/score/index.js';
import { selectionOf, useOracle } from '../each-fixture.js';
import type { SelectOptions } from '../options.js';
import { localizeShrinkCommands } from '../shrink-hints.js';
import {
  EXIT,
  printError,
  printLines,
  printText,
  printWarnings,
  raiseExitCode,
} from '../terminal.js';

interface ScoreOptions extends SelectOptions {
  tool?: string[];
  format: keyof typeof SCORE_OUTPUTS;
  updateBaseline?: boolean;
  keepScratch?: boolean;
  summary?: boolean;
  against?: string;
}

const caller = thisCaller();

function scoreOne(
  oracle: Oracle,
  location: FixtureLocation,
  options: Omit<ScoreOptions, 'format'>,
): Promise<Scoring> {
  return clearingOnFailure(location, [TARGETS.score], async () => {
    const generated = await generateFixture(oracle, location, { caller, strict: options.strict });
    printWarnings(generated.warnings, options, location.name);
    if ('skipped' in generated) {
      writeOutputs(location, TARGETS.score, resultFiles(generated));
      return {
        results: [],
        unscored: [{ fixture: location.name, status: 'skipped', message: generated.skipped }],
      };
    }
    const scoring = await scoreFixture(
      oracle,
      await openSubject(location, caller),
      generated.graph,
      {
        ...options,
        tools: options.tool,
        references: generated.references,
      },
    );
    printWarnings(scoring.warnings, options, location.name);
    writeScores(location, TARGETS.score, scoring, options.tool);
    return scoring;
  });
}

export async function score(dirs: string[], options: ScoreOptions): Promise<void> {
  const locations = await selectFixtures(selectionOf(dirs, options));
  const tools = (await Promise.all(locations.map(toolsAround))).flat();
  for (const name of options.tool ?? []) findTool(tools, name);
  const isAsked = ({ fixture, tool }: { fixture: string; tool: string }): boolean =>
    (options.tool?.includes(tool) ?? true) &&
    (!(options.fixture ?? options.lang) || locations.some(({ name }) => name === fixture));
  const earlier =
    options.against === undefined ? undefined : readEarlierScores(options.against).filter(isAsked);

  const scorings = await useOracle(options, (oracle) => {
    const work = (location: FixtureLocation): Promise<Scoring> =>
      (options.summary
        ? recallScores(location, caller, options.tool)
        : scoreOne(oracle, location, options)
      ).catch((error: unknown) => {
        if (!(error instanceof OracleError)) throw error;
        return {
          results: [],
          unscored: [{ fixture: location.name, status: 'failed', message: messageOf(error) }],
        };
      });
    return pLimit(TOOLS_AT_ONCE).map(tools.length > 0 ? locations : [], work);
  });
  localizeShrinkCommands(
    scorings.flatMap(({ results }) => results),
    locations,
    options,
  );
  const board = toScoreboard(scorings, earlier);
  if (board.results.length + board.unscored.length === 0) {
    throw new InputError(
      `No tool runs on these fixtures. Declare one in ${TOOLS_FILE} at the workspace root, or give a fixture an inferred.json.`,
    );
  }

  const format = options.json && options.format !== 'sarif' ? 'json' : options.format;
  const text = SCORE_OUTPUTS[format](board, brevityOf(options), (fixture) =>
    repositoryPaths(
      locations.find(({ name }) => name === fixture)!,
      CONFIG_FILE,
      process.cwd(),
    ),
  );
  if (format === 'table') printLines(text.split('\n').slice(0, -1));
  else printText(text);
  for (const { fixture, status, message } of board.unscored) {
    if (status === 'failed') printError(new OracleError(message), fixture);
    if (status !== 'skipped') raiseExitCode(status === 'failed' ? EXIT.error : EXIT.finding);
  }
  if (board.results.some(({ passed }) => !passed)) raiseExitCode(EXIT.finding);
}
