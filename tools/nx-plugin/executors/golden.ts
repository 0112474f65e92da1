import { describeSuite, openSuite, runSuite } from '../../../libs/golden/index.js';
import { briefFor } from '../../../libs/model/index.js';
import { defineExecutors } from './batch.js';
import { goldenOptions } from './schemas.js';

// A suite runs its own cases side by side.
const AT_ONCE = 1;

export const { batch, single } = defineExecutors(
  goldenOptions,
  async ({ location, caller }) => {
    const { passed, cases } = await runSuite(openSuite(location, caller), 'verify');
    return {
      lines: describeSuite(cases, 'verify', briefFor('golden verify')),
      warnings: [],
      isFinding: !passed,
    };
  },
  AT_ONCE,
);
