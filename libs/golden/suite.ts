import { join, resolve } from 'node:path';
import {
  digestBytes,
  digestFiles,
  digestValue,
  displayPath,
  expandInputs,
  isFile,
  listFolder,
  readBytes,
  readFolder,
  readJsonFile,
  type FixtureLocation,
} from '../files/index.js';
import { ALWAYS_SKIPPED, SKIPPED_IN_CODE } from '../language/registry/index.js';
import { compareText, InputError } from '../model/index.js';
import { openSubject, withOracle, type OracleOptions } from '../oracle/index.js';
import {
  fillIn,
  placeholdersIn,
  refuseUnknownNames,
  toCommand,
  type Caller,
  type Values,
} from '../process/index.js';
import { GOLDEN, GOLDEN_CASE, GOLDEN_RECORD, type GoldenSuite } from './formats/index.js';
import { RUNTIMES } from './legs.js';

export interface Suite extends FixtureLocation {
  settings: GoldenSuite;
  cases: string[];
  caller: Caller;
  toolchains?: OracleOptions['toolchains'];
}

export function openSuite(
  location: FixtureLocation,
  caller: Caller,
  toolchains?: Suite['toolchains'],
): Suite {
  const path = join(location.root, GOLDEN.fileName);
  const settings = readJsonFile(GOLDEN, path);
  if (!settings)
    throw new InputError(
      `${displayPath(path)} is missing. A suite needs one, such as {"command": ["my-tool"]}.`,
    );
  refuseUnknownNames(
    settings.command,
    ['suiteRoot', 'workspaceRoot', ...RUNTIMES.map(({ runtime }) => runtime.placeholder)],
    displayPath(path),
  );
  // A folder with only a record has lost its case, which must not go unnoticed.
  const isCase = (name: string): boolean =>
    [GOLDEN_CASE, GOLDEN_RECORD].some(({ fileName }) =>
      isFile(join(location.root, name, fileName)),
    );
  const cases = readFolder(location.root)
    .map(({ name }) => name)
    .filter(isCase)
    .sort(compareText);
  return { ...location, settings, cases, caller, toolchains };
}

/** A language's interpreter is looked for only if the suite uses it. */
export async function valuesOf(suite: Suite): Promise<Values> {
  const { root, workspaceRoot, settings, caller, toolchains } = suite;
  const values: Record<string, readonly string[]> = {
    suiteRoot: [root],
    workspaceRoot: [workspaceRoot],
  };
  for (const { language, runtime } of RUNTIMES) {
    const { placeholder, extension } = runtime;
    const isUsed =
      placeholdersIn(settings.command).has(placeholder) ||
      settings.inProcess?.module.endsWith(extension);
    if (!isUsed) continue;
    const subject = await openSubject(suite, caller, { language });
    const own = await withOracle({ toolchains }, (oracle) =>
      oracle.toolValues(subject, [placeholder]),
    );
    values[placeholder] = own.values[placeholder]!;
  }
  return values;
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
  const own = listFolder(root, SKIPPED_IN_CODE).files;
  const inputs = expandInputs(
    settings.inputs ?? [],
    workspaceRoot,
    ALWAYS_SKIPPED,
    `${GOLDEN.fileName}: inputs`,
  );
  const values = await valuesOf(suite);
  const { file, args } = toCommand(commandOf(suite, values), root, root, caller.environment);
  const programs = [
    file,
    ...args.filter((word) => word === resolve(word)),
    ...RUNTIMES.flatMap(({ runtime }) => values[runtime.placeholder] ?? []),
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
