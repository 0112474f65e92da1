import { basename, dirname, join } from 'node:path';
import type {
  CreateDependencies,
  CreateNodes,
  CreateNodesContext,
  CreateNodesResultArray,
} from '@nx/devkit';
import { PACKAGE_NAME, relativePath } from '../../libs/files/index.js';
import { forgetRegistries } from '../../libs/language/registry/index.js';
import { groupBy } from '../../libs/model/index.js';
import { locateFixture, PROJECT_FILES, separateNames } from '../../libs/oracle/index.js';
import {
  dropUnusedGroups,
  fingerprintCommand,
  storeGroup,
  type Role,
} from './fingerprint/group.js';
import { packageInputs, type Input } from './inputs.js';
import { findInstallation } from './installation.js';
import { nxCan, supportedNx } from '../nx-support/version.js';
import { adaptGroup, isUncached } from './older-nx/adapt.js';
import { olderDependencies } from './older-nx/dependencies.js';
import type { Targets } from './older-nx/targets.js';
import { readPluginOptions } from './options.js';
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
  { workspaceRoot, nxJsonConfiguration }: CreateNodesContext,
): Promise<CreateNodesResultArray> {
  const version = supportedNx(workspaceRoot);
  forgetRegistries();
  const options = readPluginOptions(givenOptions);
  const installation = await findInstallation(workspaceRoot, nxJsonConfiguration ?? {});
  const tools = await declaredTools(workspaceRoot);
  const byFolder = groupBy(files, (file) => join(workspaceRoot, dirname(file)));
  const locations = separateNames(
    [...byFolder.keys()].map((root) => locateFixture(root, workspaceRoot)),
  );
  const planned = await Promise.all(
    locations.flatMap((location) =>
      byFolder.get(location.root)!.map(async (file) => {
        const role = roleOf(file);
        const inputs = await ROLES[role].plan(location);
        const targetsWith = (toolchain: Input[], toolFingerprint: string): Targets =>
          ROLES[role].targets({
            location,
            inputs,
            installation,
            toolchain,
            tools,
            toolFingerprint,
            options,
          });
        const root = relativePath(workspaceRoot, location.root) || '.';
        return { file, role, location, root, inputs, targetsWith };
      }),
    ),
  );
  dropUnusedGroups(workspaceRoot);

  const groups = groupBy(planned, (one) =>
    JSON.stringify([one.role, one.inputs.choice, isUncached(version, one)]),
  );
  return [...groups.values()].flatMap((group) => {
    const asksEach = isGraphKept() || group.some(({ inputs }) => inputs.isChoiceOpen);
    const members = (asksEach ? group : group.slice(0, 1)).map(
      ({ root, inputs: { digest, environments } }) => ({ root, digest, environments }),
    );
    const older = nxCan(version, 'hashesIgnoredFiles')
      ? undefined
      : adaptGroup(workspaceRoot, version, group, isGraphKept());
    const id = storeGroup(workspaceRoot, {
      role: group[0]!.role,
      toolchains: { python: { versionHash: options.pythonHash } },
      members,
      watched: older?.watched,
    });
    const [runtime, toolFingerprint] = [older ? `${id} ${older.planned}` : id, `${id} tools`].map(
      (words) => fingerprintCommand(installation, words, process.platform === 'win32'),
    ) as [string, string];
    return group.map(
      ({ file, role, root, location, inputs, targetsWith }): CreateNodesResultArray[number] => {
        const kinds = [inputs.language, inputs.isPinned && 'pinned'].filter(Boolean);
        const tags = role === 'fixture' ? ['oracle', ...kinds.map((kind) => `oracle:${kind}`)] : [];
        const toolchain = [{ runtime }, ...packageInputs(installation, inputs.packages)];
        const plain = targetsWith(toolchain, toolFingerprint);
        const targets = older?.adapt(root, plain) ?? plain;
        return [file, { projects: { [root]: { name: location.name, tags, targets } } }];
      },
    );
  });
}

export const name = PACKAGE_NAME;

export const createNodes: CreateNodes = [`**/{${PROJECT_FILES.join(',')}}`, inferProjects];

/** The name that older versions of Nx look for. */
export const createNodesV2 = createNodes;

export const createDependencies: CreateDependencies = (_options, context) =>
  olderDependencies(context);
