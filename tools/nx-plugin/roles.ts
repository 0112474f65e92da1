import { join } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { readJsonFile, relativePath, type FixtureLocation } from '../../libs/files/index.js';
import { GOLDEN } from '../../libs/golden/formats/index.js';
import {
  ALLOWLIST,
  censusSettings,
  readRules,
  RULES_FILE,
} from '../../libs/guard/formats/index.js';
import { CONFIG_FILE } from '../../libs/language/index.js';
import { NO_INPUTS, planInputs, type OracleInputs } from '../../libs/oracle/index.js';
import type { Role } from './fingerprint/group.js';
import { declaredGlobs, fileInput, fromDisk, globUnder, sourceInputs } from './inputs.js';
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
      ...sourceInputs(location, inputs, [RULES_FILE]),
      fileInput(location, join(root, RULES_FILE)),
      fromDisk(globUnder(relativePath(workspaceRoot, join(root, ALLOWLIST.fileName)), '*')),
      ...toolchain,
    ],
    options: { folder: name, facts: inputs.digest },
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
    // The fingerprint hashes the suite and its inputs. These let `nx affected` see them change.
    inputs: [
      '{projectRoot}/**/*',
      ...declaredGlobs(declared ?? [], location.workspaceRoot),
      ...toolchain,
    ],
  };
}

/** The inputs of a folder that is read in two languages. A folder counts unless both skip it. */
function joinInputs(
  own: OracleInputs,
  other: OracleInputs,
  { root }: FixtureLocation,
): OracleInputs {
  const shared = (left: readonly string[], right: readonly string[]): string[] =>
    left.filter((one) => right.includes(one));
  return {
    ...own,
    endings: [...own.endings, ...other.endings],
    skips: { ...own.skips, folders: shared(own.skips.folders, other.skips.folders) },
    innerFolders: [...new Set([...own.innerFolders, ...other.innerFolders])],
    environments: shared(own.environments, other.environments),
    choice: root,
    choiceFiles: [...own.choiceFiles, ...other.choiceFiles],
  };
}

export const ROLES: Record<Role, RoleEntry> = {
  fixture: {
    fileName: CONFIG_FILE,
    plan: planInputs,
    targets: (context) => ({
      ...oracleTargets(context),
      [context.options.scoreTargetName]: scoreTarget(context),
    }),
  },
  guard: {
    fileName: RULES_FILE,
    async plan(location) {
      const rules = await readRules(location).catch(() => undefined);
      const own = await planInputs(location, rules?.settings);
      if (!rules?.globalState || own.language === censusSettings(rules).language) return own;
      return joinInputs(own, await planInputs(location, censusSettings(rules)), location);
    },
    targets: (context) => ({ [context.options.guardTargetName]: guardTarget(context) }),
  },
  golden: {
    fileName: GOLDEN.fileName,
    plan: ({ root }) => Promise.resolve({ ...NO_INPUTS, choice: root }),
    targets: (context) => ({ [context.options.goldenTargetName]: goldenTarget(context) }),
  },
};
