import { join } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import {
  ALLOWLIST,
  CONFIG,
  GOLDEN,
  readJsonFile,
  readRules,
  relativePath,
  RULES,
  type FixtureLocation,
} from '../../libs/fixture/index.js';
import { planInputs, type OracleInputs } from '../../libs/oracle/index.js';
import { declaredGlobs, fileInput, fromDisk, globUnder, sourceInputs } from './inputs.js';
import type { Role } from './probe-group.js';
import { scoreTarget } from './score-target.js';
import { baseTarget, oracleTargets, type TargetContext } from './targets.js';

/** What one kind of file makes of its folder. A folder may have several. */
interface RoleEntry {
  fileName: string;
  plan(location: FixtureLocation): Promise<OracleInputs>;
  targets(context: TargetContext): Record<string, TargetConfiguration>;
}

/** A bad file fails its own task when that runs, and never the project graph. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function guardTarget(context: TargetContext): TargetConfiguration {
  const { location, inputs, toolchain, options } = context;
  const { root, workspaceRoot, name } = location;
  return {
    ...baseTarget(
      context,
      'guard',
      options.guardTargetName,
      'Checks the import rules and the writes to process-wide state.',
    ),
    cache: true,
    inputs: [
      ...sourceInputs(location, inputs, [RULES.fileName]),
      fileInput(location, join(root, RULES.fileName)),
      fromDisk(globUnder(relativePath(workspaceRoot, join(root, ALLOWLIST.fileName)), '*')),
      ...toolchain,
    ],
    options: { folder: name, facts: inputs.facts },
  };
}

function goldenTarget(context: TargetContext): TargetConfiguration {
  const { location, toolchain, options } = context;
  const declared = orNothing(
    () => readJsonFile(GOLDEN, join(location.root, GOLDEN.fileName))?.inputs,
  );
  return {
    ...baseTarget(context, 'golden', options.goldenTargetName, 'Verifies the golden cases.'),
    outputs: [],
    cache: declared !== undefined,
    // The probe hashes the suite and its inputs. These let `nx affected` see them change.
    inputs: [
      '{projectRoot}/**/*',
      ...declaredGlobs(declared ?? [], location.workspaceRoot),
      ...toolchain,
    ],
  };
}

export const ROLES: Record<Role, RoleEntry> = {
  fixture: {
    fileName: CONFIG.fileName,
    plan: planInputs,
    targets: (context) => ({
      ...oracleTargets(context),
      [context.options.scoreTargetName]: scoreTarget(context),
    }),
  },
  guard: {
    fileName: RULES.fileName,
    async plan(location) {
      const { settings, globalState } = orNothing(() => readRules(location)) ?? {};
      const own = await planInputs(location, settings);
      if (!globalState || own.language === 'python') return own;
      // The census reads Python, whatever the import rules read.
      const python = await planInputs(location, { ...settings, language: 'python' });
      const [extensions, choiceFiles] = [
        [...own.extensions, ...python.extensions],
        [...own.choiceFiles, ...python.choiceFiles],
      ];
      return { ...own, extensions, choiceFiles, choice: location.root };
    },
    targets: (context) => ({ [context.options.guardTargetName]: guardTarget(context) }),
  },
  golden: {
    fileName: GOLDEN.fileName,
    plan: ({ root }) =>
      Promise.resolve({
        extensions: [],
        innerFolders: [],
        environments: [],
        files: [],
        packages: [],
        choice: root,
        choiceFiles: [],
        facts: '',
      }),
    targets: (context) => ({ [context.options.goldenTargetName]: goldenTarget(context) }),
  },
};
