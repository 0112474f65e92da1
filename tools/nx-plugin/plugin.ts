import { basename, dirname, join } from 'node:path';
import type { CreateNodes, CreateNodesResultArray } from '@nx/devkit';
import {
  locateFixture,
  PROJECT_FILES,
  relativePath,
  separateNames,
} from '../../libs/fixture/index.js';
import { groupBy } from '../../libs/graph/index.js';
import { packageInputs } from './inputs.js';
import { findInstallation, refuseOldNx } from './installation.js';
import { PACKAGE_NAME, readPluginOptions } from './options.js';
import { dropUnusedGroups, probeCommand, storeGroup, type Role } from './probe-group.js';
import { ROLES } from './roles.js';
import { declaredTools } from './score-target.js';

/** Whether this graph may outlive the run that asked for it, as it does in Nx's daemon. */
function isGraphKept(): boolean {
  const { NX_DAEMON, CI } = process.env;
  return NX_DAEMON !== 'false' && (NX_DAEMON === 'true' || CI !== 'true');
}

const roleOf = (file: string): Role =>
  (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].fileName === basename(file))!;

async function inferProjects(
  files: readonly string[],
  givenOptions: unknown,
  workspaceRoot: string,
): Promise<CreateNodesResultArray> {
  refuseOldNx(workspaceRoot);
  const options = readPluginOptions(givenOptions);
  const installation = findInstallation(workspaceRoot);
  const tools = declaredTools(workspaceRoot);
  const byFolder = groupBy(files, (file) => join(workspaceRoot, dirname(file)));
  const locations = separateNames(
    [...byFolder.keys()].map((root) => locateFixture(root, workspaceRoot)),
  );
  const planned = await Promise.all(
    locations.flatMap((location) =>
      byFolder.get(location.root)!.map(async (file) => {
        const role = roleOf(file);
        return {
          file,
          role,
          location,
          root: relativePath(workspaceRoot, location.root) || '.',
          inputs: await ROLES[role].plan(location),
        };
      }),
    ),
  );
  dropUnusedGroups(workspaceRoot);

  const groups = groupBy(planned, ({ role, inputs }) => JSON.stringify([role, inputs.choice]));
  return [...groups.values()].flatMap((group) => {
    const members = (isGraphKept() ? group : group.slice(0, 1)).map(
      ({ root, inputs: { facts, environments } }) => ({ root, facts, environments }),
    );
    const id = storeGroup(workspaceRoot, {
      role: group[0]!.role,
      pythonHash: options.pythonHash,
      members,
    });
    const [runtime, toolProbe] = [id, `${id} tools`].map((words) =>
      probeCommand(installation, words, process.platform === 'win32'),
    ) as [string, string];
    return group.map(({ file, role, root, location, inputs }): CreateNodesResultArray[number] => {
      const kinds = [inputs.language, inputs.isPinned && 'pinned'].filter(Boolean);
      const tags = role === 'fixture' ? ['oracle', ...kinds.map((kind) => `oracle:${kind}`)] : [];
      const toolchain = [{ runtime }, ...packageInputs(installation, inputs.packages)];
      const targets = ROLES[role].targets({
        location,
        inputs,
        installation,
        toolchain,
        tools,
        toolProbe,
        options,
      });
      return [file, { projects: { [root]: { name: location.name, tags, targets } } }];
    });
  });
}

export const name = PACKAGE_NAME;

const infer: CreateNodes[1] = (files, options, { workspaceRoot }) =>
  inferProjects(files, options, workspaceRoot);

export const createNodes: CreateNodes = [`**/{${PROJECT_FILES.join(',')}}`, infer];

/** The name that older versions of Nx look for, so that they reach the message about themselves. */
export const createNodesV2 = createNodes;
