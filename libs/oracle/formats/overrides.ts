import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import {
  closedObject,
  describeRecord,
  EDGES,
  recordFields,
  schemaField,
  splitFacts,
} from '../../model/index.js';

const entrySchema = closedObject({
  ...recordFields,
  note: z.string().optional().describe('Why the override is there.'),
}).refine(({ source, target }) => source !== target, {
  error: 'the source and the target are the same file, and there are no self edges.',
});

const overridesSchema = closedObject({
  $schema: schemaField,
  manualEdges: z
    .array(entrySchema)
    .optional()
    .describe('Edges that no compiler sees. Any file of the fixture can be an end.'),
  suppressedEdges: z.array(entrySchema).optional().describe('Derived edges to leave out.'),
})
  .superRefine(({ manualEdges = [], suppressedEdges = [] }, context) => {
    for (const entry of splitFacts(EDGES, suppressedEdges, manualEdges).matched) {
      context.addIssue({
        code: 'custom',
        path: ['suppressedEdges', suppressedEdges.indexOf(entry)],
        message: `${describeRecord(entry)} is in manualEdges too. Remove one of the two.`,
      });
    }
  })
  .describe("Edges to add to a fixture's graph, or to take out of it.");

export const OVERRIDES = {
  fileName: 'oracle.overrides.json',
  schema: overridesSchema,
  whenEmpty: {},
} satisfies JsonFormat;
