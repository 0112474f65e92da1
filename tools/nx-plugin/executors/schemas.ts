import * as z from 'zod';

const folder = z
  .string()
  .optional()
  .describe('The folder under .oracle/ that the target writes to. The plugin sets it.');

const strict = z
  .boolean()
  .optional()
  .describe('Fail, and not skip, when something is absent. Default: true when CI is set.');

export const oracleOptions = z
  .object({
    folder,
    strict,
    facts: z.string().optional().describe('A digest of what Nx cannot hash. The plugin sets it.'),
  })
  .describe('Derives the true edges with the real compiler, and merges the overrides.');

const reviewOptions = z.object({
  folder,
  strict,
  oracleTarget: z.string().default('oracle').describe('The target whose graph is read.'),
  updateTarget: z.string().default('oracle-update').describe('The target that accepts drift.'),
});

export const checkOptions = reviewOptions.describe(
  'Fails if expected.json differs from the oracle.',
);
export const updateOptions = reviewOptions.describe('Writes expected.json, and a diff for review.');

export const scoreOptions = reviewOptions
  .omit({ updateTarget: true })
  .describe("Measures each tool's precision and recall, and runs the probes.");

export const replayOptions = z
  .object({ folder, strict })
  .describe('Performs the frozen paths and calls their claims. It runs fixture code.');

export const guardOptions = oracleOptions.describe(
  'Checks the import rules and the writes to process-wide state.',
);
export const goldenOptions = z.object({ folder }).describe('Verifies the golden cases.');

export const fetchOptions = z
  .object({ folder, force: z.boolean().optional().describe('Replace a checkout that was edited.') })
  .describe('Gets the pinned source.');

/** Each executor by name. Its code is `executors/<name>.ts`. */
export const EXECUTORS = {
  oracle: oracleOptions,
  check: checkOptions,
  update: updateOptions,
  fetch: fetchOptions,
  score: scoreOptions,
  replay: replayOptions,
  guard: guardOptions,
  golden: goldenOptions,
};
