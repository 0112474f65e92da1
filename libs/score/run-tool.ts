import { rmSync } from 'node:fs';
import pTimeout from 'p-timeout';
import { isFile, readBytes } from '../files/index.js';
import { InputError, messageOf } from '../model/index.js';
import { captureChild, describeCapture, type Capture, type Command } from '../process/index.js';
import { prepareInvocation, type Invocation, type Place } from './invocation.js';
import { refuseUnmetNeed } from './needs.js';
import { readAnswer, type Output, type ToolAnswer } from './read-output.js';
import { filesUnder } from './readers/paths.js';
import { TOOL_FORMATS } from './readers/table.js';
import type { Asking } from './references/answers.js';
import { ToolError } from './tool-error.js';
import type { Tool } from './tools.js';

const DEFAULT_TIMEOUT_SECONDS = 300;
const DEFAULT_SETTLE_SECONDS = 2;

export interface ToolRun extends Place {
  signal?: AbortSignal;
  /** For a tool that gives references. */
  asking?: Asking;
}

const timeoutOf = (tool: Tool): number => tool.timeout ?? DEFAULT_TIMEOUT_SECONDS;

const rootsOf = ({ scratch, subject }: ToolRun): string[] => [scratch.root, subject.sourceRoot];

const outputOf = ({ stdout, stderr }: Capture): string =>
  `${stdout.subarray(-65_536).toString()}\n${stderr}`.trim();

const tooLong = (name: string, tool: Tool, output: string): ToolError =>
  new ToolError(
    `${name} did not end in ${timeoutOf(tool)} s. To wait longer, raise its "timeout".`,
    'hang',
    output,
  );

async function runCommand(
  name: string,
  command: Command,
  tool: Tool,
  { signal, exitCodes = [0] }: { signal?: AbortSignal; exitCodes?: readonly number[] },
): Promise<Capture> {
  const result = await captureChild(command, { timeoutSeconds: timeoutOf(tool), signal });
  signal?.throwIfAborted();
  if (result.timedOut) throw tooLong(name, tool, outputOf(result));
  if (exitCodes.includes(result.exitCode ?? -1)) return result;
  throw new ToolError(`${name} ${describeCapture(result)}.`, 'crash', outputOf(result));
}

async function runProgram(
  tool: Tool,
  { main, commandOf, outFile, writesFile }: Invocation,
  { signal }: ToolRun,
): Promise<Omit<Output, 'roots'>> {
  // A graph that was there before is not this run's.
  rmSync(outFile, { force: true });
  const { name, exitCodes } = tool;
  const result = await runCommand(name, commandOf(main), tool, { signal, exitCodes });
  const printed = outputOf(result);
  if (!writesFile) return { bytes: result.stdout, printed };
  if (isFile(outFile)) return { bytes: readBytes(outFile), printed };
  throw new ToolError(`${name} did not write ${tool.output ?? '{outFile}'}.`, 'output', printed);
}

async function callFunction(tool: Tool, run: ToolRun): Promise<Omit<Output, 'roots'>> {
  const call = async (): Promise<unknown> => {
    try {
      return await tool.run!({ root: run.scratch.root, files: [...run.subject.listing.files] });
    } catch (error) {
      throw new ToolError(
        `${tool.name} threw.`,
        'crash',
        (error as Error | null)?.stack ?? messageOf(error),
      );
    }
  };
  const value = await pTimeout(call(), {
    milliseconds: 1000 * timeoutOf(tool),
    message: tooLong(tool.name, tool, ''),
    signal: run.signal,
  });
  const bytes = ArrayBuffer.isView(value)
    ? Buffer.from(value.buffer, value.byteOffset, value.byteLength)
    : Buffer.from(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  return { bytes, printed: '' };
}

async function runServer(tool: Tool, invocation: Invocation, run: ToolRun): Promise<ToolAnswer> {
  // The protocol is slow to load, and few runs need it.
  const { askServer } = await import('./lsp/ask.js');
  const { name, noAnswer, settle = DEFAULT_SETTLE_SECONDS } = tool;
  const { main, commandOf, settings, initializationOptions } = invocation;
  return askServer(run.asking!, {
    ...{ name, settings, initializationOptions, noAnswer, signal: run.signal },
    command: commandOf(main),
    timeoutSeconds: timeoutOf(tool),
    settleSeconds: settle,
    root: run.scratch.root,
    language: run.subject.language,
    texts: run.asking!.texts,
    toFile: filesUnder(rootsOf(run)),
  }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new ToolError(
      `${name} gave an answer that cannot be read: ${error.message}`,
      'output',
      '',
    );
  });
}

/** Runs the prepare commands and then the tool, in a scratch copy that is ready. */
export async function runTool(tool: Tool, run: ToolRun): Promise<ToolAnswer> {
  const invocation = await prepareInvocation(tool, run);
  for (const words of tool.prepare ?? [])
    await runCommand(`A prepare command of ${tool.name}`, invocation.commandOf(words), tool, run);
  await refuseUnmetNeed(tool, run.oracle, run.subject);
  if (TOOL_FORMATS[tool.format ?? '']?.isServer) return runServer(tool, invocation, run);
  const output = await (tool.run ? callFunction(tool, run) : runProgram(tool, invocation, run));
  return readAnswer(tool, { ...output, roots: rootsOf(run) }, run.subject, run.asking);
}
