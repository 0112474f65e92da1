import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import { languageWith } from '../../language/registry/index.js';
import {
  closedObject,
  commandField,
  pathField,
  schemaField,
  timeoutField,
} from '../../model/index.js';

const { extension } = languageWith('runtime', 'scenarios').runtime;
const FUNCTION = new RegExp(String.raw`^(?![/\\]|.*\.\.[/\\])[^:]+[.]${extension.slice(1)}:\w+$`);
const variable = z.string().regex(/^\w+$/, 'must be the name of a variable.').optional();

const actionSchema = closedObject({
  surfaces: z
    .array(z.string())
    .min(1)
    .describe('The surfaces that it may be performed on, such as "browser".'),
  arguments: z.record(z.string(), z.unknown()).default({}).describe('A value for each field.'),
});

const scenarioSchema = closedObject({
  claims: pathField
    .optional()
    .describe(
      'A Python file whose claim_* functions take a snapshot. It is required, except with pytest.',
    ),
  entry: pathField.optional().describe('The script whose imports or calls are observed.'),
  args: z.array(z.string()).optional().describe("The script's arguments."),
  pytest: z
    .array(z.string())
    .optional()
    .describe("In place of an entry: pytest's arguments for a suite whose calls are observed."),
  actions: z
    .record(z.string(), actionSchema)
    .optional()
    .describe('For packs: each action by its name.'),
  snapshot: z
    .string()
    .refine(
      (text) => text.startsWith('/') || FUNCTION.test(text),
      'must be a route such as "/state", or a function such as "app.py:snapshot".',
    )
    .optional()
    .describe('For packs: a route that gives JSON, or a function as "file.py:name".'),
  call: z
    .string()
    .regex(FUNCTION, 'must be a function of the fixture, such as "app.py:perform".')
    .optional()
    .describe(
      'For packs: the function, as "file.py:name", that takes the target and the fields of a CALL step.',
    ),
  baseUrl: z
    .string()
    .regex(/^https?:\/\/[^/@]+(\/|$)/, 'must be an HTTP address with no user or password.')
    .optional()
    .describe('For packs: where browser steps are posted.'),
  baseUrlVariable: variable.describe(
    'The variable that replaces baseUrl. Default: FIXTURE_ORACLE_BASE_URL.',
  ),
  tokenVariable: variable.describe(
    'The variable with the bearer token. Default: FIXTURE_ORACLE_TOKEN.',
  ),
  ancestor: commandField
    .optional()
    .describe('For packs: the command that searches. It prints a pack, or writes it to {outFile}.'),
  version: z.string().optional().describe('The version of what was observed, for the lineage.'),
  minRuns: z.int().min(1).optional().describe('How many runs must agree. Default: 3.'),
  timeout: timeoutField.describe(
    'Seconds for a run or a request. Default: 60, or 3600 for pytest.',
  ),
})
  .refine(({ claims, pytest }) => (claims ?? pytest) !== undefined, {
    error:
      'a scenario with no claims could never fail. Add "claims": a Python file with claim_* functions.',
  })
  .refine(({ pytest, claims, entry, args }) => !pytest || (claims ?? entry ?? args) === undefined, {
    error:
      'a test suite is its own claim, so "pytest" does not go with "claims", "entry" or "args".',
  });

export type Scenario = z.output<typeof scenarioSchema>;

export const scenarioName = z
  .string()
  .regex(/^[A-Za-z0-9_-]+$/, 'must be made of letters, digits, _ and -.');

export const SCENARIOS = {
  fileName: 'oracle.scenarios.json',
  schema: closedObject({
    $schema: schemaField,
    scenarios: z
      .record(scenarioName, scenarioSchema)
      .describe('Each scenario by its name: letters, digits, _ and -.'),
  }).describe('What to observe.'),
  whenEmpty: { scenarios: {} },
} satisfies JsonFormat;
