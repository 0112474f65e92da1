import { dirname, join } from 'node:path';
import type { CreateNodes, CreateNodesResultArray } from '@nx/devkit';
import {
  CONFIG,
  locateFixture,
  relativePath,
  separateNames,
  type FixtureLocation,
} from '../../libs/fixture/index.js';
import { groupBy } from '../../libs/graph/index.js';
import {
  inputsOf,
  inputsOfBroken,
  openSubject,
  type OracleInputs,
} from '../../libs/oracle/index.js';
import { packageInputs } from './inputs.js';
import { findInstallation, refuseOldNx } from './installation.js';
import { PACKAGE_NAME, readPluginOptions } from './options.js';
import { dropUnusedGroups, probeCommand, storeGroup } from './probe-group.js';
import { oracleTargets } from './targets.js';

/** An error here would fail the whole project graph, so it is left for the fixture's own task. */
function survey(location: FixtureLocation): OracleInputs {
  try {
    return inputsOf(openSubject(location, { environment: {}, cwd: location.workspaceRoot }));
  } catch {
    return inputsOfBroken(location);
  }
}

function inferProjects(
  configFiles: readonly string[],
  givenOptions: unknown,
  workspaceRoot: string,
): CreateNodesResultArray {
  refuseOldNx(workspaceRoot);
  const options = readPluginOptions(givenOptions);
  const installation = findInstallation(workspaceRoot);
  const located = configFiles.map((file) =>
    locateFixture(join(workspaceRoot, dirname(file)), workspaceRoot),
  );
  const fixtures = separateNames(located).map((location, index) => ({
    configFile: configFiles[index]!,
    root: relativePath(workspaceRoot, location.root) || '.',
    location,
    inputs: survey(location),
  }));
  dropUnusedGroups(workspaceRoot);

  const groups = groupBy(fixtures, ({ inputs }) => JSON.stringify(inputs.choice));
  return [...groups.values()].flatMap((group) => {
    const members = group.map(({ root, inputs: { facts, environments } }) => ({
      root,
      facts,
      environments,
    }));
    const id = storeGroup(workspaceRoot, { pythonHash: options.pythonHash, members });
    const runtime = probeCommand(installation, id, process.platform === 'win32');
    const toolchain = [{ runtime }, ...packageInputs(installation)];
    return group.map(({ configFile, root, location, inputs }): CreateNodesResultArray[number] => {
      const tags = ['oracle', ...(inputs.language ? [`oracle:${inputs.language}`] : [])];
      const targets = oracleTargets({ location, inputs, installation, toolchain, options });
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
