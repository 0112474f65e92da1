import { basename, join } from 'node:path';
import * as z from 'zod';
import {
  digestValue,
  isWithin,
  readJsonFile,
  relativePath,
  type FixtureLocation,
} from '../files/index.js';
import { CONFIG_FILE } from '../language/index.js';
import { compareText, groupBy } from '../model/index.js';
import { nameField } from './formats/index.js';

function nameIn(path: string, field: z.ZodType<string | undefined>): string | undefined {
  try {
    return readJsonFile({ schema: z.object({ name: field }), whenEmpty: {} }, path)?.name;
  } catch {
    // Loading the fixture reports a bad config, under the name that its path gives it.
    return undefined;
  }
}

function nameFromPath(root: string, workspaceRoot: string): string {
  const path = isWithin(workspaceRoot, root) ? relativePath(workspaceRoot, root) : basename(root);
  const name = path.replace(/^fixtures\//, '').replace(/[/:\\]/g, '-');
  // The workspace's own folder is called something else in each checkout.
  return name.normalize('NFC') || 'root';
}

const projectName = z
  .string()
  .regex(/^(?!(.*[/\\])?\.)./)
  .optional();

export function locateFixture(root: string, workspaceRoot: string): FixtureLocation {
  const name =
    nameIn(join(root, 'project.json'), projectName) ??
    nameIn(join(root, CONFIG_FILE), nameField) ??
    nameFromPath(root, workspaceRoot);
  return { root, workspaceRoot, name };
}

/**
 * Gives fixtures that would share a name, and so an output folder, a suffix from their path.
 * The first in path order keeps the name. Case is ignored, as some disks ignore it.
 */
export function separateNames(locations: readonly FixtureLocation[]): FixtureLocation[] {
  const pathOf = ({ workspaceRoot, root }: FixtureLocation): string =>
    relativePath(workspaceRoot, root).normalize('NFC');
  const namesakes = groupBy(locations, (one) => `${one.workspaceRoot}\0${one.name.toLowerCase()}`);
  const renamed = new Set(
    [...namesakes.values()].flatMap((group) =>
      group.sort((left, right) => compareText(pathOf(left), pathOf(right))).slice(1),
    ),
  );
  return locations.map((one) =>
    renamed.has(one)
      ? { ...one, name: `${one.name}-${digestValue(pathOf(one)).slice(0, 6)}` }
      : one,
  );
}
