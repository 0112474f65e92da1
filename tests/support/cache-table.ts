import { expect } from '@jest/globals';
import { cli } from './commands.js';
import { read } from './folders.js';
import type { Workspace } from './nx.js';

/** A change, on top of those before it, and the fixtures whose `oracle` must then run. */
export type Row = [change: string, reruns: string[], make: (workspace: Workspace) => unknown];

/** `roots` gives each fixture's folder by its name. */
export async function expectReruns(
  workspace: Workspace,
  roots: Record<string, string>,
  reruns: string[],
) {
  const { exitCode, output, ran, cached } = await workspace.run('oracle');
  const tasks = (names: string[]) => names.map((name) => `${name}:oracle`).sort();
  expect(exitCode === 0 || output).toBe(true);
  expect({ ran, cached }).toEqual({
    ran: tasks(reruns),
    cached: tasks(Object.keys(roots).filter((name) => !reruns.includes(name))),
  });
  for (const [name, root] of Object.entries(roots)) {
    const uncached = await cli(workspace.root, ['graph', root, '--no-cache'], workspace.env);
    expect(read(workspace.root, '.oracle', name, 'oracle/graph.json')).toBe(uncached.stdout);
  }
}
