// The names that `init` gives. They go in the new configs, so that no existing name changes.
import { basename, join } from 'node:path';
import * as z from 'zod';
import {
  findFoldersWith,
  isFile,
  isWithin,
  readJsonFile,
  relativePath,
  type FixtureLocation,
} from '../files/index.js';
import { ALWAYS_SKIPPED } from '../language/registry/index.js';
import { groupBy, InputError } from '../model/index.js';
import { nameField } from './formats/index.js';
import { locateFixture, separateNames } from './names.js';
import { PROJECT_FILES } from './select.js';

const LONG_NAME = 32;
const HOLDS_FIXTURES = /(^|[-_.])(fixtures?|testdata)_*$/i;
const SAYS_NOTHING = /^_*(tests?|specs?|src)_*$/i;

const NX_FILES = ['project.json', 'package.json'];
const named = z.object({ name: z.string().optional() });
const MANIFEST = { schema: named.extend({ nx: named.optional() }), whenEmpty: {} };

const has = (root: string, files: readonly string[]): boolean =>
  files.some((file) => isFile(join(root, file)));

/** A fault elsewhere in the workspace is no concern of a new fixture. */
function orNone<Item>(find: () => Item[]): Item[] {
  try {
    return find();
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** What Nx may call the project in a folder. It refuses two projects of one name. */
const nxNames = (root: string): string[] =>
  NX_FILES.flatMap((file) =>
    orNone(() => {
      const manifest = readJsonFile(MANIFEST, join(root, file));
      return manifest ? [manifest.nx?.name ?? manifest.name ?? basename(root)] : [];
    }),
  );

/** The shortest first: what follows the last `fixtures/`, then with more of the folders above. */
function shortNames({ root, workspaceRoot, name }: FixtureLocation): string[] {
  const parts = relativePath(workspaceRoot, root).normalize('NFC').split('/');
  const holder = parts.slice(0, -1).findLastIndex((part) => HOLDS_FIXTURES.test(part));
  if (holder < 1 && name.length <= LONG_NAME) return [];
  const fits = holder > 0 && parts.slice(holder + 1).join('-').length <= LONG_NAME;
  const start = fits ? holder + 1 : parts.length - 1;
  const above = parts
    .slice(0, start)
    .filter((part) => !HOLDS_FIXTURES.test(part) && !SAYS_NOTHING.test(part));
  return [...above, '']
    .map((_, index) => [...above.slice(above.length - index), ...parts.slice(start)].join('-'))
    .filter((one) => nameField.safeParse(one).success);
}

function nameInWorkspace(workspaceRoot: string, fresh: FixtureLocation[]): FixtureLocation[] {
  const folders = orNone(() =>
    findFoldersWith([...PROJECT_FILES, ...NX_FILES], [workspaceRoot], ALWAYS_SKIPPED),
  );
  const projects = folders.filter((root) => has(root, PROJECT_FILES));
  const inUse = separateNames(projects.map((root) => locateFixture(root, workspaceRoot)));
  const taken = new Set(inUse.map(({ name }) => name.toLowerCase()));
  const owners = groupBy(
    folders.flatMap((root) => nxNames(root).map((name) => ({ root, name }))),
    ({ name }) => name.toLowerCase(),
  );
  const isFree = (name: string, root: string): boolean =>
    !taken.has(name.toLowerCase()) &&
    (owners.get(name.toLowerCase()) ?? []).every((owner) => owner.root === root);

  // Those whose path is a good name choose first.
  const choices = fresh.map((location) => ({ location, short: shortNames(location) }));
  choices.sort((left, right) => Math.sign(left.short.length) - Math.sign(right.short.length));
  return choices.map(({ location, short }) => {
    let name = short.find((one) => isFree(one, location.root)) ?? location.name;
    for (let copy = 2; taken.has(name.toLowerCase()); copy += 1) name = `${location.name}-${copy}`;
    taken.add(name.toLowerCase());
    return { ...location, name: nameField.safeParse(name).success ? name : location.name };
  });
}

/** The same folders. Each that is no project yet has a short name that nothing else has. */
export function nameNewFixtures(locations: readonly FixtureLocation[]): FixtureLocation[] {
  const fresh = locations.filter(
    ({ root, workspaceRoot }) =>
      isWithin(workspaceRoot, root) && !has(root, [...PROJECT_FILES, 'project.json']),
  );
  const renamed = new Map(
    [...groupBy(fresh, ({ workspaceRoot }) => workspaceRoot)]
      .flatMap(([workspaceRoot, group]) => nameInWorkspace(workspaceRoot, group))
      .map((location) => [location.root, location]),
  );
  return locations.map((location) => renamed.get(location.root) ?? location);
}
