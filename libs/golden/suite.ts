import { join, resolve } from 'node:path';
import {
  digestBytes,
  digestFiles,
  digestValue,
  displayPath,
  expandInputs,
  GOLDEN,
  GOLDEN_CASE,
  GOLDEN_RECORD,
  isFile,
  listFolder,
  readBytes,
  readFolder,
  readJsonFile,
  type FixtureLocation,
  type GoldenSuite,
} from '../fixture/index.js';
import { compareText, InputError } from '../graph/index.js';
import { openSubject, withOracle } from '../oracle/index.js';
import {
  fillIn,
  placeholdersIn,
  refuseUnknownNames,
  toCommand,
  type Caller,
  type Values,
} from '../runner/index.js';

export interface Suite extends FixtureLocation {
  settings: GoldenSuite;
  cases: string[];
  caller: Caller;
  /** From `--python`. */
  python?: string;
}

export function openSuite(location: FixtureLocation, caller: Caller, python?: string): Suite {
  const path = join(location.root, GOLDEN.fileName);
  const settings = readJsonFile(GOLDEN, path);
  if (!settings)
    throw new InputError(
      `${displayPath(path)} is missing. A suite needs one, such as {"command": ["my-tool"]}.`,
    );
  refuseUnknownNames(settings.command, ['suiteRoot', 'workspaceRoot', 'python'], displayPath(path));
  // A folder with only a record has lost its case, which must not go unnoticed.
  const isCase = (name: string): boolean =>
    [GOLDEN_CASE, GOLDEN_RECORD].some(({ fileName }) =>
      isFile(join(location.root, name, fileName)),
    );
  const cases = readFolder(location.root)
    .map(({ name }) => name)
    .filter(isCase)
    .sort(compareText);
  return { ...location, settings, cases, caller, python };
}

/** The interpreter is looked for only if the suite uses one. */
export async function valuesOf(suite: Suite): Promise<Values> {
  const { root, workspaceRoot, settings, caller, python } = suite;
  const values = { suiteRoot: [root], workspaceRoot: [workspaceRoot] };
  if (
    !placeholdersIn(settings.command).has('python') &&
    !settings.inProcess?.module.endsWith('.py')
  )
    return values;
  const subject = openSubject(suite, caller, { language: 'python' });
  const own = await withOracle({ python }, (oracle) =>
    oracle.compilerFor(subject).toolValues(subject, new Set(['python'])),
  );
  return { ...values, python: own.values.python! };
}

/** A case runs elsewhere, so an argument that names a file of the suite gets its whole path. */
export function commandOf({ settings, root }: Suite, values: Values): string[] {
  const [program, ...args] = fillIn(settings.command, values);
  return [
    program!,
    ...args.map((word) => (isFile(resolve(root, word)) ? resolve(root, word) : word)),
  ];
}

/** All that a cached verdict depends on: the suite, its inputs, its programs and the system. */
export async function identifySuite(suite: Suite): Promise<string> {
  const { root, workspaceRoot, settings, caller } = suite;
  const own = listFolder(root, Infinity, (name) =>
    ['__pycache__', 'node_modules', '.oracle', '.nx', '.git'].includes(name),
  ).files;
  const inputs = expandInputs(settings.inputs ?? [], workspaceRoot, `${GOLDEN.fileName}: inputs`);
  const values = await valuesOf(suite);
  const { file, args } = toCommand(commandOf(suite, values), root, root, caller.environment);
  const programs = [
    file,
    ...args.filter((word) => word === resolve(word)),
    ...(values.python ?? []),
    resolve(root, settings.inProcess?.module ?? ''),
  ];
  const bytes = programs.filter(isFile).map((path) => digestBytes(readBytes(path)));
  return digestValue([
    digestFiles(root, own),
    digestFiles(workspaceRoot, inputs),
    bytes,
    process.platform,
    process.version,
  ]);
}
