import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import {
  closedObject,
  commandField,
  globField,
  pathField,
  recordFields,
  schemaField,
} from '../../model/index.js';

const { source, target } = recordFields;
const pairs = z.array(closedObject({ source, target }));

const place = {
  file: pathField.describe('Its file.'),
  line: z.int().min(1).describe('Its line.'),
  column: z.int().min(1).describe('Its column.'),
};

const findingSchema = closedObject({
  $schema: schemaField,
  version: z.literal(1).describe('The version of this format.'),
  tool: z.string().describe('The tool that has the fault.'),
  kind: z.enum(['phantom', 'missed', 'wrong', 'crash', 'hang']).describe('The kind of fault.'),
  source: source.optional().describe("The edge's source."),
  target: target.optional().describe("The edge's target."),
  site: closedObject({
    ...place,
    name: z.string().describe('The name, as it is written.'),
    container: z.string().optional().describe('The function or class around it.'),
  })
    .optional()
    .describe('The name that the tool gets wrong.'),
  expected: z
    .array(z.string())
    .optional()
    .describe('The ids of the definitions that the name means. An external name has none.'),
  got: closedObject({
    file: z.string().describe('Its file. Of one outside the fixture, only the last part.'),
    line: place.line,
    column: place.column.optional(),
    id: z.string().optional().describe('The id of the definition that is there.'),
    outside: z.literal(true).optional().describe('It is not in the fixture.'),
  })
    .optional()
    .describe('The wrong target: where the tool points.'),
  text: z.string().optional().describe('What the tool prints when it crashes.'),
  minimal: z.boolean().describe('Whether the reduction ran to its end.'),
  controls: z.array(pathField).describe('Files that were added for the probes.'),
  origin: closedObject({
    repository: z.string().describe('The corpus.'),
    commit: z.string().optional().describe('Its commit, if it has one.'),
    line: z.int().optional().describe('The site in the source, as the corpus had it.'),
    lines: z
      .array(z.int())
      .optional()
      .describe("Until it is minimal: the corpus's line for each line of the source."),
  }).describe('Where the fixture came from.'),
  versions: closedObject({
    tool: z.string().optional().describe("What the tool's version command printed."),
    compiler: z.string().describe('The interpreter or the compiler.'),
  }).describe('What it was found with.'),
  capabilities: z.array(z.string()).describe('The capabilities that are needed.'),
  claims: z.array(globField).describe('The claims that are needed. None stands for all files.'),
  packages: z
    .array(
      closedObject({
        name: z.string().describe('Its name.'),
        sha256: z.string().describe('The digest of its file.'),
        origin: z.string().describe('Where the file came from.'),
      }),
    )
    .describe('The plugin packages that are needed.'),
  prepare: z.array(commandField).describe('The prepare commands that are needed.'),
  exercised: z
    .array(
      closedObject({
        part: z.string().describe('A capability, a claim, a package or a prepare command.'),
        added: pairs.describe('Edges that the tool reports only without it.'),
        removed: pairs.describe('Edges that the tool reports only with it.'),
        outcome: z
          .enum(['edges change', 'the answer changes', 'the tool fails', 'the tool works'])
          .describe('What happens without it.'),
      }),
    )
    .describe('What turning off each kept part changes.'),
}).describe('Where a shrunk fixture came from, and what it needs to reproduce.');

export type Finding = z.output<typeof findingSchema>;

export const FINDING = {
  fileName: 'oracle.finding.json',
  schema: findingSchema,
  whenEmpty: {},
} satisfies JsonFormat;
