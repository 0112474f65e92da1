import { dirname, join } from 'node:path';
import type { CreateNodes, CreateNodesResultArray } from '@nx/devkit';
import { CONFIG, locateFixture, relativePath, separateNames } from '../../libs/fixture/index.js';
import { groupBy } from '../../libs/graph/index.js';
import { planInputs } from '../../libs/oracle/index.js';
import { packageInputs } from './inputs.js';
import { findInstallation, refuseOldNx } from './installation.js';
import { PACKAGE_NAME, readPluginOptions } from './options.js';
import { dropUnusedGroups, probeCommand, storeGroup } from './probe-group.js';
import { declaredTools, scoreTarget } from './score-target.js';
import { oracleTargets } from './targets.js';

/** Whether this graph may outlive the run that asked for it, as it does in Nx's daemon. */
function isGraphKept(): boolean {
  const { NX_DAEMON, CI } = process.env;
  return NX_DAEMON !== 'false' && (NX_DAEMON === 'true' || CI !== 'true');
}

async function inferProjects(
  configFiles: readonly string[],
  givenOptions: unknown,
  workspaceRoot: string,
): Promise<CreateNodesResultArray> {
  refuseOldNx(workspaceRoot);
  const options = readPluginOptions(givenOptions);
  const installation = findInstallation(workspaceRoot);
  const located = configFiles.map((file) =>
    locateFixture(join(workspaceRoot, dirname(file)), workspaceRoot),
  );
  const fixtures = await Promise.all(
    separateNames(located).map(async (location, index) => ({
      configFile: configFiles[index]!,
      root: relativePath(workspaceRoot, location.root) || '.',
      location,
      inputs: await planInputs(location),
    })),
  );
  dropUnusedGroups(workspaceRoot);
  const tools = declaredTools(workspaceRoot);

  const groups = groupBy(fixtures, ({ inputs }) => JSON.stringify(inputs.choice));
  return [...groups.values()].flatMap((group) => {
    const members = (isGraphKept() ? group : group.slice(0, 1)).map(
      ({ root, inputs: { facts, environments } }) => ({
        root,
        facts,
        environments,
      }),
    );
    const id = storeGroup(workspaceRoot, { pythonHash: options.pythonHash, members });
    const isWindows = process.platform === 'win32';
    const runtime = probeCommand(installation, id, isWindows);
    const toolProbe = probeCommand(installation, `${id} tools`, isWindows);

    return group.map(({ configFile, root, location, inputs }): CreateNodesResultArray[number] => {
      const kinds = [inputs.language, inputs.isPinned && 'pinned'].filter(Boolean);
      const tags = ['oracle', ...kinds.map((kind) => `oracle:${kind}`)];
      const toolchain = [{ runtime }, ...packageInputs(installation, inputs.packages)];
      const context = { location, inputs, installation, toolchain, options };
      const targets = {
        ...oracleTargets(context),
        [options.scoreTargetName]: scoreTarget(context, tools, toolProbe),
      };
      return [configFile, { projects: { [root]: { name: location.name, tags, targets } } }];
    });
  });
}

export const name = PACKAGE_NAME;

export const createNodes: CreateNodes = [
  `**/${CONFIG.fileName}`,
  (configFiles, options, { workspaceRoot }) => inferProjects(configFiles, options, workspaceRoot),
];

/** The name that older versions of Nx look for, so that they reach the message about themselves. */
export const createNodesV2 = createNodes;
