import { join } from 'node:path';
import * as z from 'zod';
import { readJsonFile, type FixtureLocation } from '../../files/index.js';
import type { Config } from '../../language/index.js';
import { languageWith, perRegistry, withLanguages } from '../../language/registry/index.js';
import { closedObject, globField, pathField } from '../../model/index.js';

const globs = z.array(globField).min(1);
const cap = z.int().min(0);
const layers = z
  .array(z.union([globField, globs], 'expected a glob, or a list of globs that share a layer.'))
  .min(2, 'needs two layers or more.')
  .optional()
  .describe('From the highest to the lowest. A file may not import one of a higher layer.');
const noCycles = z
  .union([z.boolean(), globs], 'expected true, or a list of globs.')
  .optional()
  .describe('No cycle may exist: among all files, or among those that match.');

const ruleSchema = closedObject({
  name: z.string().min(1).describe('How violations name it.'),
  from: globs.optional().describe('The files that it applies to.'),
  forbid: globs.optional().describe('The files that they may not import.'),
  layers,
  noCycles,
  except: globs.optional().describe('Files that may be imported all the same.'),
  ledger: z
    .array(pathField)
    .optional()
    .describe('The only files that may use "except". Each must need it.'),
  transitive: z.boolean().optional().describe('A chain of imports counts too.'),
  ignoreTypeOnly: z
    .boolean()
    .optional()
    .describe('Sites whose target is never loaded, such as a type-hint, do not count.'),
  ignoreOptional: z
    .boolean()
    .optional()
    .describe('Sites whose failure to import is caught do not count.'),
})
  .refine(
    (rule) => [rule.forbid, rule.layers, rule.noCycles].filter(Boolean).length === 1,
    'give exactly one of "forbid", "layers" and "noCycles".',
  )
  .refine((rule) => !rule.forbid || rule.from, '"forbid" needs "from".')
  .refine((rule) => !rule.ledger || rule.except, '"ledger" needs "except".');

const CAPS = {
  classes: z
    .record(z.string(), cap)
    .default({})
    .describe("The team's own classes of row, each with the most sites that it may hold."),
  totalCap: cap.optional().describe('The most sites that all rows together may hold.'),
  sealed: z.boolean().optional().describe('No row may be transitional.'),
};
const capsSchema = closedObject(CAPS);

const globalStateSchema = closedObject({
  include: globs.optional().describe('The files to scan. Default: all.'),
  minFiles: z.int().min(1).default(1).describe('Scanning fewer files fails.'),
  delegatedEnvKeys: z
    .array(z.string())
    .default([])
    .describe('Variables whose assignments another check owns. Deleting one is still flagged.'),
  ...CAPS,
});

const RULE_FIELDS = {
  imports: z.array(ruleSchema).optional().describe('The import rules.'),
  layers,
  noCycles,
  allowedImports: capsSchema.optional().describe('Limits on the imports in the allowlist.'),
  globalState: globalStateSchema
    .optional()
    .describe('Python: turns on the gate on writes to process-wide state.'),
};

export type ImportRule = z.output<typeof ruleSchema>;
export type Caps = z.output<typeof capsSchema>;
export type GlobalStateRule = z.output<typeof globalStateSchema>;

export const RULES_FILE = 'oracle.rules.json';

export const rulesFormat = perRegistry(({ settings }) => ({
  fileName: RULES_FILE,
  schema: closedObject({ ...settings, ...RULE_FIELDS }).describe(
    "Guard rules, and any of the config's settings for the sources.",
  ),
  whenEmpty: {},
}));

export interface Rules {
  /** These win over the folder's config. */
  settings: Config;
  imports: ImportRule[];
  allowedImports: Caps;
  globalState?: GlobalStateRule;
}

export async function readRules({ root, workspaceRoot }: FixtureLocation): Promise<Rules> {
  const {
    imports = [],
    layers,
    noCycles,
    allowedImports = { classes: {} },
    globalState,
    ...settings
  } = (await withLanguages(workspaceRoot, (registry) =>
    readJsonFile(rulesFormat(registry), join(root, RULES_FILE)),
  )) ?? {};
  const short = [
    ...(layers ? [{ name: 'layers', layers }] : []),
    ...(noCycles ? [{ name: 'no-cycles', noCycles }] : []),
  ];
  const all = [...imports, ...short];
  // With only this gate there is nothing to detect, since one language has a census.
  const isCensusAlone = globalState && all.length === 0;
  const language =
    settings.language ?? (isCensusAlone ? languageWith('stateKinds').name : undefined);
  return { settings: { ...settings, language }, imports: all, allowedImports, globalState };
}

/** The settings for the census, which reads its own language whatever the import rules read. */
export function censusSettings({ settings }: Rules): Config {
  return { ...settings, language: languageWith('stateKinds').name };
}
