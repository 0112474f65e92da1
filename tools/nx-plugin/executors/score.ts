import { writeOutputs } from '../../../libs/files/index.js';
import { InputError } from '../../../libs/model/index.js';
import { resultFiles } from '../../../libs/oracle/formats/index.js';
import { openSubject } from '../../../libs/oracle/index.js';
import { TOOLS_AT_ONCE } from '../../../libs/process/index.js';
import { TOOLS_FILE } from '../../../libs/score/formats/index.js';
import {
  SCORE_OUTPUTS,
  scoreFixture,
  toolsAround,
  toScoreboard,
  writeScores,
} from '../../../libs/score/index.js';
import { briefIn, defineExecutors } from './batch.js';
import { blindSpotsOf, dependedResult } from './review.js';
import { scoreOptions } from './schemas.js';

export const { batch, single } = defineExecutors(
  scoreOptions,
  async (task) => {
    const { oracle, location, project, target, caller, context } = task;
    const tools = await toolsAround(location);
    if (tools.length === 0)
      throw new InputError(`No tool is declared. Add one to ${TOOLS_FILE} at the workspace root.`);
    const { projects } = context.projectsConfigurations;
    const unbuilt = tools.find((tool) => tool.project && !projects[tool.project]?.targets?.build);
    if (unbuilt) {
      throw new InputError(
        `${TOOLS_FILE}: tools.${unbuilt.name}.project: there is no project "${unbuilt.project}" with a build target.`,
      );
    }
    const result = dependedResult(task);
    if ('skipped' in result) {
      writeOutputs(location, target, resultFiles(result));
      return { lines: [`${project}: skipped (${result.skipped})`], warnings: [] };
    }
    const scoring = await scoreFixture(oracle, await openSubject(location, caller), result.graph);
    writeScores(location, target, scoring);
    const errors = scoring.unscored.flatMap(({ status, message }) =>
      status === 'failed' ? `error: ${message}` : [],
    );
    const table = SCORE_OUTPUTS.table(
      toScoreboard([scoring]),
      briefIn(task, 'score.json'),
    ).trimEnd();
    const lines = [table, ...errors].filter(Boolean);
    return {
      lines: lines.length > 0 ? lines : [`${project}: no tool runs on this language`],
      warnings: [...(await blindSpotsOf(location, result)), ...scoring.warnings],
      isFinding: errors.length > 0 || scoring.results.some(({ passed }) => !passed),
    };
  },
  TOOLS_AT_ONCE,
);
