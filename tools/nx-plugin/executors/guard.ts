import { describeGuarded, guardFolder } from '../../../libs/guard/index.js';
import { briefFor } from '../../../libs/model/index.js';
import { briefIn, defineExecutors, orSkip } from './batch.js';
import { guardOptions } from './schemas.js';

export const { batch, single } = defineExecutors(guardOptions, (task) =>
  orSkip(task, async () => {
    const { oracle, location, project, caller, target } = task;
    // A run that ends in an error leaves no file.
    const brevity = briefFor('guard');
    const guarded = await guardFolder(oracle, location, { caller, target, brevity });
    return {
      lines: describeGuarded(project, guarded, briefIn(task, 'guard.json')),
      warnings: guarded.warnings,
      isFinding: guarded.violations.length > 0,
    };
  }),
);
