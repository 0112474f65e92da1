import { join } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { BASELINE, PROBES, TOOLS_FILE } from '../../libs/score/formats/index.js';
import { INFERRED_FILE, namedFiles, readTools, runsOn } from '../../libs/score/index.js';
import { FINDING } from '../../libs/shrink/formats/index.js';
import { declaredGlobs, fileInput, globUnder, visibleInputs } from './inputs.js';
import { baseTarget, type TargetContext } from './targets.js';

/** A bad file fails scoring alone, when it runs. */
export async function declaredTools(workspaceRoot: string): Promise<TargetContext['tools']> {
  try {
    return (await readTools(workspaceRoot)).map((tool) => {
      const globs = [
        ...declaredGlobs(tool.inputs ?? [], workspaceRoot),
        ...namedFiles(tool, workspaceRoot).map((file) => globUnder(file)),
      ];
      return { ...tool, globs };
    });
  } catch {
    return [];
  }
}

/** Nothing of a tool may go in `options`, which Nx hashes into every target of the project. */
export function scoreTarget(context: TargetContext): TargetConfiguration {
  const { location, inputs, toolchain, options, toolFingerprint } = context;
  const tools = context.tools.filter((tool) => runsOn(tool, inputs.language));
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
      // The fingerprint hashes the tools. These let `nx affected` see them change.
      globUnder(TOOLS_FILE),
      ...new Set(tools.flatMap(({ globs }) => globs)),
      { dependentTasksOutputFiles: '**/*', transitive: true },
      { runtime: toolFingerprint },
      ...toolchain,
    ],
    options: { folder: location.name, oracleTarget: options.targetName },
  };
}
