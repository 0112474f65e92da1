import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Tree } from '@nx/devkit';
import type * as z from 'zod';
import { isWithin, relativePath, resolveFolder } from '../../../libs/files/index.js';
import { briefFor, InputError } from '../../../libs/model/index.js';
import {
  describeUnderivable,
  locateFixture,
  nameNewFixtures,
  planAdoption,
  planLineEnds,
  withOracle,
} from '../../../libs/oracle/index.js';
import type { fixtureOptions } from './schemas.js';

export async function generate(
  tree: Tree,
  options: z.output<typeof fixtureOptions>,
): Promise<void> {
  const workspaceRoot = realpathSync(tree.root);
  const root = resolveFolder(resolve(workspaceRoot, options.directory.replaceAll('\\', '/')));
  if (!isWithin(workspaceRoot, root)) {
    throw new InputError(`${options.directory} is outside the workspace, where Nx cannot see it.`);
  }
  const location = nameNewFixtures([locateFixture(root, workspaceRoot)])[0]!;
  const adoption = await withOracle({}, (oracle) => planAdoption(oracle, location, options));
  if (adoption.error) throw adoption.error;
  for (const { path, text } of [...adoption.changes, ...planLineEnds([location])]) {
    tree.write(relativePath(workspaceRoot, path), text);
  }
  if (adoption.choice) console.log(adoption.choice);
  for (const line of [...adoption.warnings, ...describeUnderivable(adoption, briefFor('init'))])
    console.warn(line);
}
