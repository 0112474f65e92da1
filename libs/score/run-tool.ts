import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, isFile, readBytes, writeSafely } from '../files/index.js';
import { InputError, type Pair } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  ChildError,
  describeEnding,
  fillIn,
  fillInVariables,
  placeholdersIn,
  quoteOutput,
  runChild,
  toCommand,
  toShellLine,
  type Completion,
  type Scratch,
  type Values,
} from '../process/index.js';
import { verifyPackage } from './packages.js';
import { readToolOutput } from './readers/table.js';
import { INFERRED_FILE, type Tool } from './tools.js';

const DEFAULT_TIMEOUT_SECONDS = 300;

/** A tool gave no graph. That is never a score of zero. */
export class ToolError extends ChildError {
  override name = 'ToolError';

  constructor(
    summary: string,
    readonly fault: 'crash' | 'hang' | 'output',
    readonly output: string,
  ) {
    super(summary + quoteOutput(output));
  }
}

export interface ToolRun {
  oracle: Oracle;
  subject: Subject;
  scratch: Scratch;
  signal?: AbortSignal;
  /** Gets a shell line for each command. */
  onCommand?: (line: string) => void;
}

const outputOf = ({ stdout, stderr }: Completion): string =>
  `${stdout.subarray(-65_536).toString()}\n${stderr}`.trim();

/** The values that need no scratch folder. A language's own are found only if `words` use them. */
export async function commonValues(
  oracle: Oracle,
  subject: Subject,
  words: readonly string[],
): Promise<{ values: Values; files: Record<string, string> }> {
  const own = await oracle.toolValues(subject, placeholdersIn(words));
  const values = { ...own.values, workspaceRoot: [subject.workspaceRoot] };
  return { values, files: own.files ?? {} };
}

function packageValues(tool: Tool, workspaceRoot: string): Values {
  const paths = (tool.packages ?? []).map((one): [string, string[]] => [
    `package:${one.name}`,
    one.isOff ? [] : [verifyPackage(tool, one, workspaceRoot)],
  ]);
  return { ...Object.fromEntries(paths), packages: paths.flatMap(([, path]) => path) };
}

async function readLinks(
  tool: Tool,
  bytes: Buffer,
  roots: string[],
  { listing }: Subject,
  output: string,
): Promise<Pair[]> {
  try {
    const links = await readToolOutput(bytes, tool.format, roots);
    const files = new Set(listing.files);
    if (
      links.length === 0 ||
      links.some(({ source, target }) => files.has(source) || files.has(target))
    )
      return links;
    throw new InputError(
      `no path in its output, such as "${links[0]!.source}", is a file of the fixture.`,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new ToolError(
      `${tool.name} gave no graph${tool.format ? ` in the format "${tool.format}"` : ''}: ${error.message}`,
      'output',
      output,
    );
  }
}

export async function readInferred(tool: Tool, subject: Subject): Promise<Pair[]> {
  const { root } = subject;
  const path = join(root, tool.output ?? INFERRED_FILE);
  if (isFile(path)) return readLinks(tool, readBytes(path), [subject.sourceRoot], subject, '');
  throw new InputError(`${displayPath(path)} is missing, and ${tool.name} has no command to run.`);
}

/** Runs the prepare commands and then the tool, in a scratch copy that is ready. */
export async function runTool(
  tool: Tool,
  { oracle, subject, scratch, signal, onCommand }: ToolRun,
): Promise<Pair[]> {
  const { workspaceRoot, caller } = subject;
  const switches = [
    ...Object.values(tool.capabilities ?? {}),
    ...(tool.packages ?? []).filter(({ isOff }) => !isOff),
  ];
  const switchedOn = switches.flatMap(({ args = [] }) => args);
  const given = [...tool.command!, ...(tool.args ?? [])];
  const main = placeholdersIn(given).has('capabilities') ? given : [...given, '{capabilities}'];
  const variables = [tool, ...switches].flatMap(({ env = {} }) => Object.entries(env));
  const words = [
    ...main,
    ...switchedOn,
    ...(tool.prepare ?? []).flat(),
    ...variables.map(([, value]) => value),
  ];

  const common = await commonValues(oracle, subject, words);
  for (const [file, text] of Object.entries(common.files))
    writeSafely(join(scratch.root, file), text);
  const outFile = tool.output ? join(scratch.root, tool.output) : join(scratch.top, 'graph.out');
  const plain = {
    ...common.values,
    ...packageValues(tool, workspaceRoot),
    fixtureRoot: [scratch.root],
    outFile: [outFile],
    claims: tool.claims ?? [],
  };
  const values = { ...plain, capabilities: fillIn(switchedOn, plain) };
  const added = fillInVariables(variables, values);

  const timeoutSeconds = tool.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const run = async (
    name: string,
    template: readonly string[],
    exitCodes: readonly number[],
  ): Promise<Completion> => {
    const command = toCommand(fillIn(template, values), workspaceRoot, scratch.root, {
      ...caller.environment,
      ...added,
    });
    onCommand?.(toShellLine(command, added));
    const result = await runChild(command, { timeoutSeconds, signal });
    signal?.throwIfAborted();
    if (result.timedOut)
      throw new ToolError(
        `${name} did not end in ${timeoutSeconds} s. To wait longer, raise its "timeout".`,
        'hang',
        outputOf(result),
      );
    if (exitCodes.includes(result.exitCode ?? -1)) return result;
    throw new ToolError(`${name} ${describeEnding(result)}.`, 'crash', outputOf(result));
  };
  for (const template of tool.prepare ?? [])
    await run(`A prepare command of ${tool.name}`, template, [0]);
  // A graph that was there before is not this run's.
  rmSync(outFile, { force: true });
  const result = await run(tool.name, main, tool.exitCodes ?? [0]);

  const writesFile = tool.output !== undefined || placeholdersIn(words).has('outFile');
  if (writesFile && !isFile(outFile))
    throw new ToolError(
      `${tool.name} did not write ${tool.output ?? '{outFile}'}.`,
      'output',
      outputOf(result),
    );
  return readLinks(
    tool,
    writesFile ? readBytes(outFile) : result.stdout,
    [scratch.root, subject.sourceRoot],
    subject,
    outputOf(result),
  );
}
