import { describeGuarded, guardFolder } from '../../../libs/guard/index.js';
import { defineExecutors, orSkip } from './batch.js';
import { guardOptions } from './schemas.js';

export const { batch, single } = defineExecutors(guardOptions, (task) =>
  orSkip(task, async () => {
    const { oracle, location, project, caller, target } = task;
    const guarded = await guardFolder(oracle, location, { caller, target });
    return {
      lines: describeGuarded(project, guarded),
      warnings: guarded.warnings,
      isFinding: guarded.violations.length > 0,
    };
  }),
);
