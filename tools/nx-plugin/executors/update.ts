import { updateFixture } from '../../../libs/oracle/index.js';
import { defineExecutors } from './batch.js';
import { review } from './review.js';
import { updateOptions } from './schemas.js';

export const { batch, single } = defineExecutors(updateOptions, (task) =>
  review(task, updateFixture),
);
