import { join } from 'node:path';
import picomatch from 'picomatch';
import {
  compileGlobs,
  DEFAULT_LIMITS,
  digestBytes,
  digestValue,
  isFile,
  isFolder,
  listFolder,
  readBytes,
} from '../fixture/index.js';
import { InputError, normalizePath } from '../graph/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  ChildError,
  describeEnding,
  fillIn,
  quoteOutput,
  runChild,
  toCommand,
} from '../runner/index.js';
import { packageFiles } from './packages.js';
import { commonValues } from './run-tool.js';
import type { Tool } from './tools.js';

/** Files of the workspace that the commands name, which count even if `inputs` forgets them. */
export function namedFiles(
  { command = [], args = [], prepare = [] }: Tool,
  workspaceRoot: string,
): string[] {
  return [[...command, ...args], ...prepare]
    .flatMap(([program = '', ...rest]) => [
      ...(/[/\\]/.test(program) ? [program.replace('{workspaceRoot}/', '')] : []),
      ...rest.flatMap((word) => /\{workspaceRoot\}[/\\](.+)/.exec(word)?.[1] ?? []),
    ])
    .map(normalizePath)
    .filter((file) => !file.startsWith('/') && isFile(join(workspaceRoot, file)));
}

function filesOf(glob: string, workspaceRoot: string): string[] {
  if (isFile(join(workspaceRoot, glob))) return [glob];
  const base = isFolder(join(workspaceRoot, glob)) ? glob : picomatch.scan(glob).base;
  const folder = join(workspaceRoot, base);
  const files = isFolder(folder) ? listFolder(folder, DEFAULT_LIMITS.files).files : [];
  return files.map((file) => normalizePath(`./${base}/${file}`)).filter(compileGlobs([glob]));
}

/** A digest of a tool's declaration and its own files. Finding it runs nothing. */
export function digestTool(tool: Tool, workspaceRoot: string): string {
  const { inputs = [] } = tool;
  const listed = inputs
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => {
      const files = filesOf(glob, workspaceRoot);
      if (files.length > 0) return files;
      throw new InputError(
        `oracle.tools.json: tools.${tool.name}.inputs: "${glob}" matches no file in the workspace.`,
      );
    });
  const files = [...listed.filter(compileGlobs(inputs)), ...namedFiles(tool, workspaceRoot)];
  const packages = tool.packages?.flatMap((one) => packageFiles(tool, one, workspaceRoot)) ?? [];
  const digest = (path: string): string => digestBytes(readBytes(path));
  return digestValue([
    tool,
    files.map((file) => [file, digest(join(workspaceRoot, file))]),
    packages.map(digest),
  ]);
}

/** What the tool's `version` command prints, if it has one. */
export async function versionOf(
  tool: Tool,
  oracle: Oracle,
  subject: Subject,
): Promise<string | undefined> {
  if (!tool.version) return undefined;
  const { workspaceRoot, caller } = subject;
  const { values } = await commonValues(oracle, subject, tool.version);
  const command = toCommand(fillIn(tool.version, values), workspaceRoot, workspaceRoot, {
    ...caller.environment,
    ...tool.env,
  });
  const result = await runChild(command, { timeoutSeconds: 120 });
  if (result.exitCode === 0)
    return result.stdout.toString().trim().replaceAll('\r', '') || result.stderr;
  throw new ChildError(
    `The version command of ${tool.name} ${describeEnding(result)}.${quoteOutput(result.stderr)}`,
  );
}

/** All of a tool that a cached score depends on. With no `version`, its program's bytes stand in. */
export async function identifyTool(tool: Tool, oracle: Oracle, subject: Subject): Promise<string> {
  const { workspaceRoot, caller } = subject;
  const { name, command, portable } = tool;
  const parts = [name, digestTool(tool, workspaceRoot), await versionOf(tool, oracle, subject)];
  if (command && !portable) {
    parts.push(process.platform, process.arch);
    const { values } = await commonValues(oracle, subject, command.slice(0, 1));
    const { file } = toCommand(fillIn(command.slice(0, 1), values), workspaceRoot, workspaceRoot, {
      ...caller.environment,
      ...tool.env,
    });
    if (!tool.version) parts.push(digestBytes(readBytes(file)));
  }
  return parts.filter(Boolean).join(' ');
}
