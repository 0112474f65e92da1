import { join } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { FROZEN } from '../../libs/crystallize/formats/index.js';
import {
  isFile,
  OUTPUT_FOLDER,
  targetFolderName,
  type FixtureLocation,
} from '../../libs/files/index.js';
import { EXPECTED, EXPECTED_REFERENCES, OVERRIDES } from '../../libs/oracle/formats/index.js';
import type { OracleInputs } from '../../libs/oracle/index.js';
import type { Tool } from '../../libs/score/index.js';
import { fileInput, globUnder, sourceInputs, type Input } from './inputs.js';
import { executorName, type Installation } from './installation.js';
import type { PluginOptions } from './options.js';

export interface TargetContext {
  location: FixtureLocation;
  inputs: OracleInputs;
  installation: Installation;
  /** The fingerprint and this package, which every cached target depends on. */
  toolchain: Input[];
  /** The tools under test, each with the globs of its own files, and their fingerprint. */
  tools: (Tool & { globs: string[] })[];
  toolFingerprint: string;
  options: PluginOptions;
}

/** The executor and the output folder of a target. It never holds a file that users edit. */
export function baseTarget(
  { location, installation }: TargetContext,
  executor: string,
  name: string,
  description: string,
): TargetConfiguration {
  return {
    executor: executorName(installation, executor),
    outputs: [globUnder(`${OUTPUT_FOLDER}/${location.name}/${targetFolderName(name)}`)],
    metadata: { description },
  };
}

export function oracleTargets(context: TargetContext): Record<string, TargetConfiguration> {
  const { location, inputs, toolchain, options } = context;
  const { targetName, checkTargetName, updateTargetName } = options;
  const folder = location.name;
  const review = {
    dependsOn: [targetName],
    inputs: [
      ...[EXPECTED.fileName, EXPECTED_REFERENCES, OVERRIDES.fileName].map((name) =>
        fileInput(location, join(location.root, name)),
      ),
      { dependentTasksOutputFiles: '**/*' },
      ...toolchain,
    ],
    options: { folder, oracleTarget: targetName, updateTarget: updateTargetName },
  };
  const fetch = {
    ...baseTarget(context, 'fetch', options.fetchTargetName, 'Gets the pinned source.'),
    cache: false,
    outputs: [],
    options: { folder },
  };
  const replay = {
    ...baseTarget(
      context,
      'replay',
      options.replayTargetName,
      'Performs the frozen paths and calls their claims.',
    ),
    cache: false,
    options: { folder },
  };
  return {
    ...(isFile(join(location.root, FROZEN.fileName)) && { [options.replayTargetName]: replay }),
    ...(inputs.isPinned && { [options.fetchTargetName]: fetch }),
    [targetName]: {
      ...baseTarget(
        context,
        'oracle',
        targetName,
        'Derives the true edges with the real compiler, and merges the overrides.',
      ),
      cache: true,
      inputs: [...sourceInputs(location, inputs), ...toolchain],
      options: { folder, facts: inputs.digest },
    },
    [checkTargetName]: {
      ...baseTarget(
        context,
        'check',
        checkTargetName,
        'Fails if expected.json differs from the oracle, and shows how.',
      ),
      cache: true,
      ...review,
    },
    [updateTargetName]: {
      ...baseTarget(
        context,
        'update',
        updateTargetName,
        'Writes expected.json, and a diff for review.',
      ),
      cache: false,
      ...review,
    },
  };
}
