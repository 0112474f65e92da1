import { checkFixture } from '../../../libs/oracle/index.js';
import { defineExecutors } from './batch.js';
import { review } from './review.js';
import { checkOptions } from './schemas.js';

export const { batch, single } = defineExecutors(checkOptions, (task) =>
  review(task, checkFixture),
);
