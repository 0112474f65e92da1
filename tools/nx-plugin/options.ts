import * as z from 'zod';
import { PACKAGE_NAME } from '../../libs/files/index.js';
import { closedObject, validate } from '../../libs/model/index.js';
import { TARGETS } from '../../libs/oracle/index.js';

const targetName = (name: string, does: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .regex(/^\w[\w.:-]*$/, 'must be made of letters, digits and . : _ - alone.')
    .default(name)
    .describe(`The name of the target that ${does}.`);

export const pluginOptionsSchema = closedObject({
  targetName: targetName(TARGETS.oracle, 'derives the graph'),
  checkTargetName: targetName(TARGETS.check, 'compares it with expected.json'),
  updateTargetName: targetName(TARGETS.update, 'writes expected.json'),
  fetchTargetName: targetName(TARGETS.fetch, 'gets a pinned source'),
  scoreTargetName: targetName(TARGETS.score, 'scores the tools'),
  replayTargetName: targetName(TARGETS.replay, 'replays what was frozen'),
  guardTargetName: targetName(TARGETS.guard, 'checks the rules'),
  goldenTargetName: targetName(TARGETS.golden, 'verifies golden cases'),
  pythonHash: z
    .enum(['patch', 'minor'])
    .default('patch')
    .describe("How much of the interpreter's version enters the hash."),
})
  .refine(
    (options) => {
      const names = Object.entries(options).filter(([key]) => /argetName$/.test(key));
      return new Set(names.map(([, name]) => name)).size === names.length;
    },
    { error: 'two targets have the same name.' },
  )
  .describe('Options of the plugin, in nx.json.');

export type PluginOptions = z.output<typeof pluginOptionsSchema>;

export function readPluginOptions(options: unknown): PluginOptions {
  return validate(pluginOptionsSchema, options ?? {}, () => `nx.json: options of ${PACKAGE_NAME}`);
}
