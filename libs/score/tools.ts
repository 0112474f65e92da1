import { join, parse } from 'node:path';
import { displayPath, isFile, readJsonFile, type FixtureLocation } from '../files/index.js';
import type { KnownLanguage, KnownPreset } from '../language/index.js';
import { withLanguages, type Registry } from '../language/registry/index.js';
import { didYouMean, InputError, type FactName } from '../model/index.js';
import { refuseUnknownNames } from '../process/index.js';
import { FINDING, type Finding } from '../shrink/formats/index.js';
import {
  COMMON_PRESETS,
  TOOLS_FILE,
  toolsFormat,
  type ToolDeclaration,
  type ToolPackage,
} from './formats/index.js';
import { TOOL_FORMATS } from './readers/table.js';

type Preset = ToolDeclaration & Pick<KnownPreset, 'setUp' | 'hiddenVariables' | 'need'>;

export interface Tool extends Preset {
  packages?: (ToolPackage & { isOff?: boolean })[];
  name: string;
  /** In place of a command. What it returns is read as a command's output is. */
  run?: (input: ToolInput) => unknown;
}

export interface ToolInput {
  /** A scratch copy of the fixture. */
  root: string;
  /** Its files, from `root`. */
  files: string[];
}

export const formatOf = ({ format, facts }: Tool): string | undefined =>
  format ?? (facts?.includes('references') ? 'references' : undefined);

/** Whether its output holds edges. Otherwise they follow from its references. */
export const printsEdges = (tool: Tool): boolean =>
  !!TOOL_FORMATS[formatOf(tool) ?? 'edges']!.edges;

export const factsOf = (tool: Tool): FactName[] =>
  tool.facts ?? [printsEdges(tool) ? 'edges' : 'references'];

export const isScoredOn = (tool: Tool, fact: FactName): boolean => factsOf(tool).includes(fact);

export const needsNames = (tool: Tool): boolean =>
  isScoredOn(tool, 'references') || !printsEdges(tool);

export const canRun = ({ command, run }: Tool): boolean => !!(command ?? run);

export const INFERRED_FILE = 'inferred.json';

/** Each language adds its own. */
const PLACEHOLDERS = [
  'workspaceRoot',
  'fixtureRoot',
  'outFile',
  'capabilities',
  'claims',
  'packages',
];

function pick<Value>(table: Readonly<Record<string, Value>>, name: string, place: string): Value {
  if (Object.hasOwn(table, name)) return table[name]!;
  const names = Object.keys(table);
  throw new InputError(
    `${place}: expected one of ${names.join(', ')}, but found "${name}".${didYouMean(name, names)}`,
  );
}

function presetsOf({ languages }: Registry): Record<string, Preset> {
  const limited = (
    presets: Readonly<Record<string, object>>,
    names: string[],
  ): [string, Preset][] =>
    Object.entries(presets).map(([key, preset]) => [key, { ...preset, languages: names }]);
  const withNames = languages.filter(({ naming }) => naming).map(({ name }) => name);
  // The later one wins, and a package's preset was there before these had its name.
  return Object.fromEntries([
    ...limited(COMMON_PRESETS, withNames),
    ...languages.flatMap(({ presets }) =>
      limited(
        presets,
        languages.filter((one) => one.presets === presets).map(({ name }) => name),
      ),
    ),
  ]);
}

/** A key that does nothing would let a user believe in a gate that is not there. */
function refuseMisfits(tool: Tool, place: string): void {
  const format = formatOf(tool);
  const { references, isServer } = TOOL_FORMATS[format ?? 'edges']!;
  const refuse = (key: string, problem: string): never => {
    throw new InputError(`${place}.${key}: ${problem}`);
  };
  const given = (...keys: (keyof Tool)[]): string | undefined =>
    keys.find((key) => tool[key] !== undefined);
  if (isScoredOn(tool, 'references') && !references && !isServer)
    refuse('facts', `the format "${format}" holds no references. Use references, scip or lsp.`);
  if (isServer && !tool.command) refuse('command', 'is missing. A language server must be run.');
  const ofServers = given('settings', 'initializationOptions', 'settle', 'noAnswer');
  if (ofServers && !isServer) refuse(ofServers, 'it is for the format "lsp" alone.');
  const ofNames = given('sample', 'followImports', 'minReferencePrecision', 'minReferenceRecall');
  if (ofNames && !isScoredOn(tool, 'references'))
    refuse(ofNames, 'it is about references. Add "facts": ["references"].');
  if (tool.sample && isScoredOn(tool, 'edges') && !printsEdges(tool))
    refuse('sample', 'edges cannot be told from some of the names. Take "edges" out of "facts".');
}

export function resolveTool(
  registry: Registry,
  name: string,
  declared: Omit<Tool, 'name'>,
  place: string,
): Tool {
  const preset: Preset =
    declared.preset === undefined
      ? {}
      : pick(presetsOf(registry), declared.preset, `${place}.preset`);
  const { executable } = declared;
  // A preset may ask another program of the same package for the version.
  const programFor = (word: string): string =>
    !executable
      ? word
      : word === preset.command?.[0]
        ? executable
        : executable.replace(/[^/\\]*$/, word);
  const swap = (words?: string[]): string[] | undefined =>
    words && [programFor(words[0]!), ...words.slice(1)];
  const tool: Tool = {
    ...preset,
    command: swap(preset.command),
    version: swap(preset.version),
    ...(preset.need && { need: { ...preset.need, command: swap(preset.need.command)! } }),
    ...declared,
    name,
  };
  if (tool.format !== undefined) pick(TOOL_FORMATS, tool.format, `${place}.format`);
  refuseMisfits(tool, place);
  for (const language of tool.languages ?? []) registry.find(language, `${place}.languages`);
  const known = [
    ...PLACEHOLDERS,
    ...registry.gather(({ placeholders }) => placeholders),
    ...(tool.packages ?? []).map((one) => `package:${one.name}`),
  ];
  refuseUnknownNames(
    [tool.command, tool.args, tool.version, ...(tool.prepare ?? [])].flatMap(
      (words) => words ?? [],
    ),
    known,
    place,
  );
  return tool;
}

export function readTools(workspaceRoot: string): Promise<Tool[]> {
  const path = join(workspaceRoot, TOOLS_FILE);
  return withLanguages(workspaceRoot, (registry) =>
    Object.entries(readJsonFile(toolsFormat(registry), path)?.tools ?? {}).map(([name, declared]) =>
      resolveTool(registry, name, declared, `${displayPath(path)}: tools.${name}`),
    ),
  );
}

export const runsOn = ({ languages }: Tool, language: string | undefined): boolean =>
  !languages || language === undefined || languages.includes(language);

/** Why a tool gets no score, if it is the very program that the language's truth comes from. */
export function ownTruthOf(tool: Tool, { name, truthProgram }: KnownLanguage): string | undefined {
  const programs = (tool.command ?? [])
    .flatMap((word) => word.split(/\s/))
    .map((word) => parse(word).name);
  return truthProgram && (tool.preset === truthProgram || programs.includes(truthProgram))
    ? `${truthProgram} is the source of the truth for ${name}, so it is not scored against itself`
    : undefined;
}

/** The declared tools, and `inferred` if the fixture has a file that none of them reads. */
export async function toolsAround({ root, workspaceRoot }: FixtureLocation): Promise<Tool[]> {
  const tools = await readTools(workspaceRoot);
  const isRead = tools.some(({ name, command }) => !command || name === 'inferred');
  return !isRead && isFile(join(root, INFERRED_FILE)) ? [...tools, { name: 'inferred' }] : tools;
}

export function findTool(tools: readonly Tool[], name: string): Tool {
  const tool = tools.find((one) => one.name === name);
  if (tool) return tool;
  throw new InputError(
    `No tool in ${TOOLS_FILE} is named "${name}".${didYouMean(
      name,
      tools.map((one) => one.name),
    )}`,
  );
}

export function readFinding({ root }: FixtureLocation): Finding | undefined {
  return readJsonFile(FINDING, join(root, FINDING.fileName));
}

/** Today's tool with only the parts that a shrunk fixture recorded. Other tools stay whole. */
export function asRecorded(tool: Tool, finding: Finding | undefined): Tool {
  if (finding?.tool !== tool.name) return tool;
  refuseLostParts(tool, finding);
  const capabilities = Object.entries(tool.capabilities ?? {}).filter(([name]) =>
    finding.capabilities.includes(name),
  );
  return {
    ...tool,
    capabilities: Object.fromEntries(capabilities),
    claims: finding.claims.length > 0 ? finding.claims : undefined,
    packages: tool.packages?.map((one) => ({
      ...one,
      isOff: !finding.packages.some(({ name }) => name === one.name),
    })),
    // Only what the workspace declares is run, never a command out of a fixture.
    prepare: tool.prepare?.filter((words) =>
      finding.prepare.some((kept) => kept.join('\0') === words.join('\0')),
    ),
  };
}

/** Without a part that the fault needs, the tool would pass whether or not it is fixed. */
function refuseLostParts(tool: Tool, finding: Finding): void {
  const commands = tool.prepare?.map((words) => words.join(' ')) ?? [];
  const lost = [
    ...finding.capabilities
      .filter((name) => !tool.capabilities?.[name])
      .map((name) => `capability ${name}`),
    ...finding.packages
      .filter(({ name }) => !tool.packages?.some((one) => one.name === name))
      .map(({ name }) => `package ${name}`),
    ...finding.prepare
      .map((words) => words.join(' '))
      .filter((line) => !commands.includes(line))
      .map((line) => `prepare ${line}`),
  ];
  if (lost.length === 0) return;
  throw new InputError(
    `${FINDING.fileName} needs the ${lost.join(' and the ')}, which ${tool.name} no longer declares. Declare it again, or correct that file.`,
  );
}
