// A batch executor that writes the oracle's outputs and does nothing else. No oracle can be faster.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutorContext, TaskGraph } from '@nx/devkit';

/** The text of each output file, by project. */
export type Outputs = Record<string, Record<string, string>>;

type Results = Record<string, { success: boolean; terminalOutput: string }>;

export function batch(
  { tasks }: TaskGraph,
  _options: unknown,
  _overrides: unknown,
  { root }: ExecutorContext,
): Promise<Results> {
  const outputs = JSON.parse(
    readFileSync(new URL('outputs.json', import.meta.url), 'utf8'),
  ) as Outputs;
  const results: Results = {};
  for (const { id, target } of Object.values(tasks)) {
    const folder = join(root, '.oracle', target.project, target.target);
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(outputs[target.project]!))
      writeFileSync(join(folder, name), text);
    results[id] = { success: true, terminalOutput: `${target.project}: written\n` };
  }
  return Promise.resolve(results);
}
