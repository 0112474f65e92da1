// Some tools carry on without a package that they need, and their silence would get a score.
import { remember } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import { ChildError, quoteOutput } from '../process/index.js';
import { describeNeed } from './identity.js';
import type { Tool } from './tools.js';

const reports = new WeakMap<Oracle, Map<string, Promise<string | undefined>>>();

export async function refuseUnmetNeed(tool: Tool, oracle: Oracle, subject: Subject): Promise<void> {
  const { name, need, env } = tool;
  if (!need || !subject.listing.files.some((file) => need.files.test(file))) return;
  const known = reports.get(oracle) ?? new Map<string, Promise<string | undefined>>();
  reports.set(oracle, known);
  const key = JSON.stringify([need.command, env, subject.workspaceRoot, subject.caller]);
  const line = await remember(known, key, () => describeNeed(tool, oracle, subject));
  if (line && need.lacking.test(line))
    throw new ChildError(`${name} ${need.problem}${quoteOutput(line)}`);
}
