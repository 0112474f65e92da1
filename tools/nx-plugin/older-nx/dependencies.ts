import type {
  CreateDependenciesContext,
  RawProjectGraphDependency,
  TargetConfiguration,
} from '@nx/devkit';
import { nxCan, nxVersion } from '../../nx-support/version.js';
import { hasFingerprint } from '../fingerprint/group.js';

function neededBy({ inputs = [], dependsOn = [] }: TargetConfiguration): string[] {
  const packages = inputs.flatMap((input) =>
    typeof input === 'object' && 'externalDependencies' in input ? input.externalDependencies : [],
  );
  return [
    ...packages.map((name) => `npm:${name}`),
    ...dependsOn.flatMap((one) => (typeof one === 'object' ? (one.projects ?? []) : [])),
  ];
}

/**
 * An older `nx affected` follows the edges between projects and not a task's inputs. So
 * a project gets an edge to each tool's project and each package that our targets need.
 */
export function olderDependencies({
  workspaceRoot,
  projects,
  externalNodes = {},
}: CreateDependenciesContext): RawProjectGraphDependency[] {
  if (nxCan(nxVersion(workspaceRoot), 'affectsByInputs')) return [];
  return Object.entries(projects).flatMap(([source, { targets = {} }]) =>
    [...new Set(Object.values(targets).filter(hasFingerprint).flatMap(neededBy))]
      .filter((target) => target !== source && (target in projects || target in externalNodes))
      .map((target) => ({ source, target, type: 'implicit' }) as RawProjectGraphDependency),
  );
}
