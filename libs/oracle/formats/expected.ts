import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import { closedObject, recordFields } from '../../model/index.js';

export const EXPECTED = {
  fileName: 'expected.json',
  schema: z.array(closedObject(recordFields)).describe('The reviewed edges of a fixture.'),
  whenEmpty: [],
} satisfies JsonFormat;
