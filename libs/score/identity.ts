import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  digestBytes,
  digestFiles,
  digestValue,
  expandInputs,
  isFile,
  readBytes,
} from '../files/index.js';
import { ALWAYS_SKIPPED } from '../language/registry/index.js';
import { normalizePath } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  captureChild,
  ChildError,
  describeCapture,
  fillIn,
  fillInVariables,
  placeholdersIn,
  quoteOutput,
  toCommand,
  type Command,
} from '../process/index.js';
import { packageFiles } from './packages.js';
import { commonValues, textsIn } from './invocation.js';
import type { Tool } from './tools.js';

/** Files of the workspace that the declaration names, which count even if `inputs` forgets them. */
export function namedFiles(tool: Tool, workspaceRoot: string): string[] {
  const commands = [tool.command ?? [], ...(tool.prepare ?? [])];
  const settings = [tool, ...Object.values(tool.capabilities ?? {}), ...(tool.packages ?? [])];
  const words = [
    ...commands.flat(),
    ...settings.flatMap(({ args = [], env = {} }) => [...args, ...Object.values(env)]),
    ...textsIn([tool.settings, tool.initializationOptions]),
  ];
  return [
    ...commands.flatMap(([program = '']) => (/[/\\]/.test(program) ? program : [])),
    ...words.flatMap((word) => /\{workspaceRoot\}[/\\](.+)/.exec(word)?.[1] ?? []),
  ]
    .map(normalizePath)
    .filter((file) => !file.startsWith('/') && isFile(join(workspaceRoot, file)));
}

/** A digest of a tool's declaration and its own files. Finding it runs nothing. */
export function digestTool(tool: Tool, workspaceRoot: string): string {
  const listed = expandInputs(
    tool.inputs ?? [],
    workspaceRoot,
    ALWAYS_SKIPPED,
    `oracle.tools.json: tools.${tool.name}.inputs`,
  );
  const packages = tool.packages?.flatMap((one) => packageFiles(tool, one, workspaceRoot)) ?? [];
  const files = digestFiles(workspaceRoot, [...listed, ...namedFiles(tool, workspaceRoot)]);
  return digestValue([tool, files, packages.map((path) => digestBytes(readBytes(path)))]);
}

/** One of the tool's commands as it runs in the workspace root, with no fixture. */
async function bareCommand(
  words: readonly string[],
  { env = {} }: Tool,
  oracle: Oracle,
  subject: Subject,
): Promise<Command> {
  const { workspaceRoot, caller } = subject;
  const { values } = await commonValues(oracle, subject, [...words, ...Object.values(env)]);
  const environment = { ...caller.environment, ...fillInVariables(Object.entries(env), values) };
  return toCommand(fillIn(words, values), workspaceRoot, workspaceRoot, environment);
}

/** What a command prints about the tool. `label` starts the sentence about its failure. */
async function askTool(
  words: readonly string[],
  label: string,
  tool: Tool,
  oracle: Oracle,
  subject: Subject,
): Promise<string> {
  const command = await bareCommand(words, tool, oracle, subject);
  const result = await captureChild(command, { timeoutSeconds: 120 });
  if (result.exitCode === 0)
    return result.stdout.toString().trim().replaceAll('\r', '') || result.stderr;
  throw new ChildError(`${label} ${describeCapture(result)}.${quoteOutput(result.stderr)}`);
}

/** What the tool's `version` command prints, if it has one. */
export async function versionOf(
  tool: Tool,
  oracle: Oracle,
  subject: Subject,
): Promise<string | undefined> {
  if (!tool.version) return undefined;
  return askTool(tool.version, `The version command of ${tool.name}`, tool, oracle, subject);
}

/** What the tool says of the package that its preset needs, such as its version. */
export async function describeNeed(
  tool: Tool,
  oracle: Oracle,
  subject: Subject,
): Promise<string | undefined> {
  const { name, need } = tool;
  if (!need) return undefined;
  const report = await askTool(
    need.command,
    `${name}, asked what it can read,`,
    tool,
    oracle,
    subject,
  );
  return need.line.exec(stripVTControlCharacters(report))?.[0];
}

/** All that `identifyTool` takes from a fixture. Fixtures with equal values get one answer. */
export async function identityValues(
  tool: Tool,
  oracle: Oracle,
  subject: Subject,
): Promise<unknown> {
  const { command = [], portable, version = [], env = {} } = tool;
  const program = portable ? [] : command.slice(0, 1);
  const runs = [...version, ...program];
  const words = runs.length > 0 ? [...runs, ...Object.values(env)] : [];
  const names = [...placeholdersIn(words)];
  if (names.length === 0) return [];
  const { values } = await commonValues(oracle, subject, words);
  return names.map((name) => values[name]);
}

/** All of a tool that a cached score depends on. With no `version`, its program's bytes stand in. */
export async function identifyTool(tool: Tool, oracle: Oracle, subject: Subject): Promise<string> {
  const { workspaceRoot } = subject;
  const { name, command, portable } = tool;
  const parts = [name, digestTool(tool, workspaceRoot), await versionOf(tool, oracle, subject)];
  parts.push(await describeNeed(tool, oracle, subject));
  if (command && !portable) {
    parts.push(process.platform, process.arch);
    const { file } = await bareCommand(command.slice(0, 1), tool, oracle, subject);
    if (!tool.version) parts.push(digestBytes(readBytes(file)));
  }
  return parts.filter(Boolean).join(' ');
}
