import type { TargetConfiguration } from '@nx/devkit';
import { digestValue } from '../../../libs/files/index.js';
import type { OracleInputs } from '../../../libs/oracle/index.js';
import { globUnder, unescapeGlob, type Input } from '../inputs.js';
import type { ProjectReads, ReadFiles } from './digests.js';

export type Targets = Record<string, TargetConfiguration>;

const filesetOf = (input: Input): string | undefined =>
  typeof input === 'object' && 'includeIgnored' in input ? input.fileset : undefined;

function toReadFiles(root: string, filesets: readonly string[]): ReadFiles {
  const inProject = (glob: string): string => glob.slice(globUnder(root).length + 1);
  const isGlob = (fileset: string): boolean => fileset.replace(/\\./g, '').includes('*');
  const wanted = filesets.filter((fileset) => !fileset.startsWith('!'));
  return {
    named: wanted
      .filter((fileset) => !isGlob(fileset))
      .map((fileset) => unescapeGlob(fileset.slice(globUnder('.').length + 1))),
    // Those that start at a nested project add nothing here.
    globs: wanted
      .filter(isGlob)
      .map(inProject)
      .filter((glob) => !glob.includes('/**/')),
    negated: filesets.filter((one) => one.startsWith('!')).map((one) => inProject(one.slice(1))),
  };
}

/** The inputs that Nx 24 would read from the disk. Each glob among them is under `root`. */
export function readsOf(root: string, inputs: OracleInputs, targets: Targets): ProjectReads {
  const cached = Object.entries(targets).filter(([, { cache }]) => cache);
  return {
    root,
    skips: inputs.skips,
    environments: inputs.environments,
    targets: Object.fromEntries(
      cached.map(([name, target]) => [
        name,
        toReadFiles(root, target.inputs?.flatMap((input) => filesetOf(input) ?? []) ?? []),
      ]),
    ),
  };
}

/**
 * Gives each target its digest. That cannot be an option, which Nx would hash into the project's
 * other targets too. The globs stay for `nx affected`.
 */
export function withDigests(
  targets: Targets,
  digests: Record<string, string>,
  isUncached: boolean,
): Targets {
  const adapt = (name: string, target: TargetConfiguration): TargetConfiguration => {
    if (!target.inputs) return target;
    // Some versions hash no output of an earlier task that the user's own ignore rules match.
    const earlier = target.dependsOn?.filter((one) => typeof one === 'string') ?? [];
    const digest = digestValue([name, ...earlier].map((one) => digests[one]));
    const inputs = target.inputs.map((input) => filesetOf(input) ?? input);
    return {
      ...target,
      inputs: [...inputs, { runtime: `echo ${digest}` }],
      ...(isUncached && { cache: false, outputs: [] }),
    };
  };
  return Object.fromEntries(
    Object.entries(targets).map(([name, target]) => [name, adapt(name, target)]),
  );
}
