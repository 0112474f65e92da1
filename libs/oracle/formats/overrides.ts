import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import {
  closedObject,
  describeRecord,
  EDGES,
  normalizePath,
  pathField,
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

const nameFields = {
  file: pathField.describe('The file that uses the name, relative to the fixture.'),
  container: z
    .string()
    .nullable()
    .optional()
    .describe('The function or class around it, such as "Box.open". Default: the top level.'),
  name: z.string().min(1).describe('The name, as it is written.'),
  note: entrySchema.shape.note,
};

const idField = z
  .string()
  .min(1)
  .overwrite((id) => id.replace(/^[^#]+/, normalizePath))
  .describe('The id of a definition, such as "app/box.py#Box.open". Repeat the entry for several.');

const overridesSchema = closedObject({
  $schema: schemaField,
  manualEdges: z
    .array(entrySchema)
    .optional()
    .describe('Edges that no compiler sees. Any file of the fixture can be an end.'),
  suppressedEdges: z.array(entrySchema).optional().describe('Derived edges to leave out.'),
  manualReferences: z
    .array(closedObject({ ...nameFields, target: idField }))
    .optional()
    .describe('Targets for names that the oracle does not resolve.'),
  suppressedReferences: z
    .array(closedObject(nameFields))
    .optional()
    .describe('Names whose answer becomes unknown.'),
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
  .describe("Edges and references to add to a fixture's, or to take out of them.");

export const OVERRIDES = {
  fileName: 'oracle.overrides.json',
  schema: overridesSchema,
  whenEmpty: {},
} satisfies JsonFormat;
