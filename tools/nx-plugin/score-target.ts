import { join } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { BASELINE, FINDING, isFolder, PROBES, TOOLS } from '../../libs/fixture/index.js';
import { INFERRED_FILE, namedFiles, readTools, runsOn, type Tool } from '../../libs/score/index.js';
import { fileInput, globUnder, visibleInputs } from './inputs.js';
import { baseTarget, type TargetContext } from './targets.js';

/** A bad file fails scoring alone, when it runs. */
export function declaredTools(workspaceRoot: string): (Tool & { globs: string[] })[] {
  try {
    return readTools(workspaceRoot).map((tool) => {
      const own = (tool.inputs ?? []).filter((glob) => !glob.startsWith('!'));
      const globs = [
        ...own.map((glob) =>
          isFolder(join(workspaceRoot, glob)) ? globUnder(glob, '**/*') : `{workspaceRoot}/${glob}`,
        ),
        ...namedFiles(tool, workspaceRoot).map((file) => globUnder(file)),
      ];
      return { ...tool, globs };
    });
  } catch {
    return [];
  }
}

/** Nothing of a tool may go in `options`, which Nx hashes into every target of the project. */
export function scoreTarget(
  context: TargetContext,
  all: ReturnType<typeof declaredTools>,
  toolProbe: string,
): TargetConfiguration {
  const { location, inputs, toolchain, options } = context;
  const tools = all.filter((tool) => runsOn(tool, inputs.language));
  const projects = [...new Set(tools.flatMap(({ project }) => project ?? []))];
  const ownFiles = [
    PROBES.fileName,
    BASELINE.fileName,
    FINDING.fileName,
    INFERRED_FILE,
    ...tools.flatMap((tool) => (tool.command ? [] : (tool.output ?? []))),
  ];
  return {
    ...baseTarget(
      context,
      'score',
      options.scoreTargetName,
      "Measures each tool's precision and recall, and runs the probes.",
    ),
    cache: true,
    dependsOn: [
      options.targetName,
      ...(projects.length > 0 ? [{ projects, target: 'build' }] : []),
    ],
    inputs: [
      ...visibleInputs(location, inputs),
      ...ownFiles.map((file) => fileInput(location, join(location.root, file))),
      // The probe hashes the tools. These let `nx affected` see them change.
      globUnder(TOOLS.fileName),
      ...new Set(tools.flatMap(({ globs }) => globs)),
      { dependentTasksOutputFiles: '**/*', transitive: true },
      { runtime: toolProbe },
      ...toolchain,
    ],
    options: { folder: location.name, oracleTarget: options.targetName },
  };
}
