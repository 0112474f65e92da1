import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Position } from '../../libs/model/index.js';
import type { OracleOptions } from '../../libs/oracle/index.js';

export interface CommonOptions {
  json?: boolean;
  python?: string;
  cache: boolean;
  /** Only on the commands that have `allOption`. */
  all?: boolean;
}

export interface SelectOptions extends CommonOptions {
  lang?: string;
  fixture?: string[];
  strict?: boolean;
}

export const toolchainsOf = ({ python }: CommonOptions): OracleOptions['toolchains'] => ({
  python: { toolchain: python },
});

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds a command with an example in its help. */
export function addCommand(
  parent: Command,
  usage: string,
  description: string,
  example: string,
): Command {
  return parent
    .command(usage)
    .description(description)
    .addHelpText('after', `\nExample:\n  fixture-oracle ${example}`);
}

/** These are accepted before a command's name as well as after it. */
export function addCommonOptions(program: Command): Command {
  return program
    .option('--json', 'print one JSON value on standard output')
    .option('--python <path>', 'the interpreter: a path, a command or a version such as 3.12')
    .option('--no-cache', 'neither read nor write the parse cache')
    .option('--verbose', 'show the stack trace of an error');
}

/** For a command that prints lists. Pass `brevityOf(options)` to what words them. */
export const allOption = (): Option => new Option('--all', 'print long lists whole');

export function addSelectOptions(command: Command): Command {
  return command
    .option('--lang <language>', 'only fixtures in this language')
    .option('--fixture <name>', 'only the fixture with this project name (repeatable)', collect);
}

export function addStrictOptions(command: Command): Command {
  return command
    .option('--strict', 'fail, and not skip, when something is absent (default when CI is set)')
    .option('--no-strict', 'skip even when CI is set');
}

export function positive(text: string): number {
  if (Number(text) > 0 && Number(text) <= 2_000_000) return Number(text);
  throw new InvalidArgumentError('Expected a number above 0.');
}

export function whole(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number above 0.');
}

export function position(text: string): Position {
  const [, file, line, column] = /^(.+):([1-9]\d*):([1-9]\d*)$/s.exec(text) ?? [];
  if (file) return { file, line: Number(line), column: Number(column) };
  throw new InvalidArgumentError('Expected FILE:LINE:COLUMN, such as main.py:3:5.');
}

type Handler = (...args: never[]) => Promise<void> | void;

/** Loads a command's code when it runs, and gives it its arguments and then all options. */
export function run(load: () => Promise<Handler>): (this: Command) => Promise<void> {
  return async function () {
    (await import('./interrupt.js')).exitOnSignals();
    const handler = (await load()) as (...args: unknown[]) => Promise<void>;
    await handler(...(this.processedArgs as unknown[]), this.optsWithGlobals());
  };
}
