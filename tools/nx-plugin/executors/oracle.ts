import { briefFor } from '../../../libs/model/index.js';
import { describeGenerated, generateFixture } from '../../../libs/oracle/index.js';
import { defineExecutors } from './batch.js';
import { oracleOptions } from './schemas.js';

export const { batch, single } = defineExecutors(oracleOptions, async (task) => {
  const { oracle, location, project, target, caller, options } = task;
  const settings = { caller, target, strict: options.strict };
  const generated = await generateFixture(oracle, location, settings);
  return {
    lines: describeGenerated(project, generated, briefFor('generate')),
    warnings: generated.warnings,
  };
});
