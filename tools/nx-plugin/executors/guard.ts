import { join } from 'node:path';
import { outputFolder, relativePath } from '../../../libs/files/index.js';
import { describeGuarded, guardFolder } from '../../../libs/guard/index.js';
import { briefBeside, brevityOf } from '../../../libs/model/index.js';
import { defineExecutors, orSkip } from './batch.js';
import { guardOptions } from './schemas.js';

export const { batch, single } = defineExecutors(guardOptions, (task) =>
  orSkip(task, async () => {
    const { oracle, location, project, caller, target } = task;
    // A run that ends in an error leaves no file.
    const brevity = { ...brevityOf({}), rest: '"fixture-oracle guard --all" shows them.' };
    const guarded = await guardFolder(oracle, location, { caller, target, brevity });
    const file = join(outputFolder(location, target), 'guard.json');
    return {
      lines: describeGuarded(
        project,
        guarded,
        briefBeside(relativePath(location.workspaceRoot, file)),
      ),
      warnings: guarded.warnings,
      isFinding: guarded.violations.length > 0,
    };
  }),
);
