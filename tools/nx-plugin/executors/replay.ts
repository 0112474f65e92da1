import {
  describeReplay,
  openForScenarios,
  replayFixture,
} from '../../../libs/crystallize/index.js';
import { TOOLS_AT_ONCE } from '../../../libs/process/index.js';
import { defineExecutors, orSkip } from './batch.js';
import { replayOptions } from './schemas.js';

export const { batch, single } = defineExecutors(
  replayOptions,
  (task) =>
    orSkip(task, async () => {
      const replays = await replayFixture(
        task.oracle,
        await openForScenarios(task.location, task.caller),
      );
      return {
        lines: replays.flatMap(describeReplay),
        warnings: [],
        isFinding: replays.some(({ passed }) => !passed),
      };
    }),
  TOOLS_AT_ONCE,
);
