import { fetchFixture } from '../../../libs/oracle/index.js';
import { defineExecutors } from './batch.js';
import { fetchOptions } from './schemas.js';

export const { batch, single } = defineExecutors(fetchOptions, async (task) => {
  const { line } = await fetchFixture(task.location, task.caller, task.options.force);
  return { lines: [`${task.project}: ${line}`], warnings: [] };
});
