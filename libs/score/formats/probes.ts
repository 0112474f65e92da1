import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import { closedObject, pathField } from '../../model/index.js';

/** What tells one probe from another. */
export const probeFields = {
  name: z
    .string()
    .min(1)
    .normalize('NFC')
    .describe("A definition: a module's dotted name or path, or a symbol's name or id."),
  kind: z.enum(['module', 'class', 'function', 'variable']).describe('What the definition is.'),
  path: pathField.describe('The file that holds the reference.'),
  container: z.string().min(1).optional().describe('The function or class around the reference.'),
  find: z
    .string()
    .regex(/\S/, 'must not be blank.')
    .describe('Text that must be there, so that the probe cannot rot unseen.'),
};

const probeSchema = closedObject({
  ...probeFields,
  forbid_resolved: z
    .boolean()
    .optional()
    .describe('The tool must not link the text to the definition, or the path to its file.'),
  expect_resolved: z
    .boolean()
    .optional()
    .describe('The tool must link the name to the definition, or the path to its file.'),
  note: z.string().optional().describe('Why the probe is there.'),
}).refine((probe) => Boolean(probe.forbid_resolved) !== Boolean(probe.expect_resolved), {
  error: 'set exactly one of forbid_resolved and expect_resolved to true.',
});

export type Probe = z.output<typeof probeSchema>;

export const PROBES = {
  fileName: 'oracle.toml',
  schema: closedObject({
    probe: z.array(probeSchema).default([]).describe('Each pins one reference.'),
  }).describe('The probes of a fixture.'),
  whenEmpty: {},
} satisfies JsonFormat;
