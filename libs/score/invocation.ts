// Fills in a tool's declaration for one scratch copy.
import { join } from 'node:path';
import { isFile, writeSafely } from '../files/index.js';
import type { ToolValues } from '../language/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  fillIn,
  fillInVariables,
  placeholdersIn,
  toCommand,
  toShellLine,
  withoutVariables,
  type Command,
  type Scratch,
  type Values,
} from '../process/index.js';
import { verifyPackage } from './packages.js';
import type { Tool } from './tools.js';

export interface Place {
  oracle: Oracle;
  subject: Subject;
  scratch: Scratch;
  /** Gets a shell line for each command. */
  onCommand?: (line: string) => void;
}

export interface Invocation extends Pick<Tool, 'settings' | 'initializationOptions'> {
  /** The tool's own words, for `commandOf`. */
  main: string[];
  commandOf: (words: readonly string[]) => Command;
  outFile: string;
  writesFile: boolean;
}

/** Every string in a JSON value. */
export const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/** In a list, a string is repeated for each value of a placeholder, as an argument is. */
function fillInJson<Value>(value: Value, values: Values): Value {
  if (typeof value === 'string') return fillInVariables([['', value]], values)[''] as Value;
  if (typeof value !== 'object' || value === null) return value;
  const filled = Array.isArray(value)
    ? value.flatMap((one: unknown) =>
        typeof one === 'string' ? fillIn([one], values) : [fillInJson(one, values)],
      )
    : Object.fromEntries(
        Object.entries(value).map(([key, one]) => [key, fillInJson<unknown>(one, values)]),
      );
  return filled as Value;
}

/** The values that need no scratch folder. A language's own are found only if `words` use them. */
export async function commonValues(
  oracle: Oracle,
  subject: Subject,
  words: readonly string[],
): Promise<Required<ToolValues>> {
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

/** It also gives the copy the files that the language and the tool need there. */
export async function prepareInvocation(
  tool: Tool,
  { oracle, subject, scratch, onCommand }: Place,
): Promise<Invocation> {
  const { workspaceRoot, caller } = subject;
  const { settings, initializationOptions, files = {} } = tool;
  const switches = [
    ...Object.values(tool.capabilities ?? {}),
    ...(tool.packages ?? []).filter(({ isOff }) => !isOff),
  ];
  const switchedOn = switches.flatMap(({ args = [] }) => args);
  const given = [...(tool.command ?? []), ...(tool.args ?? [])];
  const main = placeholdersIn(given).has('capabilities') ? given : [...given, '{capabilities}'];
  const variables = [tool, ...switches].flatMap(({ env = {} }) => Object.entries(env));
  const words = [
    ...main,
    ...switchedOn,
    ...(tool.prepare ?? []).flat(),
    ...variables.map(([, value]) => value),
    ...textsIn([settings, initializationOptions, files]),
  ];

  const common = await commonValues(oracle, subject, words);
  const outFile = tool.output ? join(scratch.root, tool.output) : join(scratch.top, 'graph.out');
  const plain = {
    ...common.values,
    ...packageValues(tool, workspaceRoot),
    fixtureRoot: [scratch.root],
    outFile: [outFile],
    claims: tool.claims ?? [],
  };
  const values = { ...plain, capabilities: fillIn(switchedOn, plain) };
  for (const [file, text] of Object.entries(common.files))
    writeSafely(join(scratch.root, file), typeof text === 'string' ? text : text(scratch.root));
  for (const [file, text] of Object.entries(fillInJson(files, values)))
    if (!isFile(join(scratch.root, file))) writeSafely(join(scratch.root, file), text);

  const own = tool.setUp?.({
    root: scratch.root,
    spareFolder: scratch.top,
    args: [...(tool.args ?? []), ...switchedOn],
  });
  const added = { ...own?.env, ...fillInVariables(variables, values) };
  const inherited = withoutVariables(caller.environment, tool.hiddenVariables);
  const commandOf = (template: readonly string[]): Command => {
    const environment = { ...inherited, ...added };
    const command = toCommand(fillIn(template, values), workspaceRoot, scratch.root, environment);
    onCommand?.(toShellLine(command, added));
    return command;
  };
  return {
    ...fillInJson({ settings, initializationOptions }, values),
    main: [...main, ...(own?.args ?? [])],
    commandOf,
    outFile,
    writesFile: tool.output !== undefined || placeholdersIn(words).has('outFile'),
  };
}
