import { delimiter, join, resolve } from 'node:path';
import { didYouMean, InputError, shellWord } from '../model/index.js';
import type { Environment } from './caller.js';
import type { Command } from './child.js';
import { findCommands, readVariable, runnableForms, THIS_HOST } from './commands.js';
import { ChildError } from './errors.js';

/** Each name stands for any number of words. */
export type Values = Readonly<Record<string, readonly string[]>>;

const PLACEHOLDER = /(?<!\$)\{([a-z][A-Za-z]*(?::[^{}\s]+)?)\}/g;

export function placeholdersIn(words: readonly string[]): Set<string> {
  return new Set(
    words.flatMap((word) => [...word.matchAll(PLACEHOLDER)].map((match) => match[1]!)),
  );
}

/** A word is repeated for each value of a name in it. A value is never read for more names. */
export function fillIn(words: readonly string[], values: Values): string[] {
  return words.flatMap((word) =>
    word.split(PLACEHOLDER).reduce(
      (starts, part, index) => {
        const choices =
          index % 2 === 0 ? [part] : Object.hasOwn(values, part) ? values[part]! : [`{${part}}`];
        return starts.flatMap((start) => choices.map((choice) => start + choice));
      },
      [''],
    ),
  );
}

/** In a variable, several values are joined as those of the PATH are. */
export function fillInVariables(
  variables: readonly (readonly [string, string])[],
  values: Values,
): Record<string, string> {
  return Object.fromEntries(
    variables.map(([name, value]) => [name, fillIn([value], values).join(delimiter)]),
  );
}

/** Braces in a script are left alone, but an argument that starts with an unknown name is a slip. */
export function refuseUnknownNames(
  words: readonly string[],
  known: readonly string[],
  place: string,
): void {
  const name = words
    .flatMap((word) => /^\{([a-z][\w:@/.-]*)\}(\/|$)/i.exec(word)?.[1] ?? [])
    .find((one) => !known.includes(one));
  if (name !== undefined)
    throw new InputError(`${place}: unknown placeholder {${name}}.${didYouMean(name, known)}`);
}

/** A user's argument list as a command. A path starts at `base`, and a name may be in its `.bin`. */
export function toCommand(
  words: readonly string[],
  base: string,
  cwd: string,
  environment: Environment,
): Command {
  const [name = '', ...args] = words;
  const [file] = /[/\\]/.test(name)
    ? runnableForms(resolve(base, name), environment, THIS_HOST)
    : [
        ...runnableForms(join(base, 'node_modules/.bin', name), environment, THIS_HOST),
        ...findCommands(name, environment),
      ];
  if (file) return { file, args, cwd, environment };
  const where =
    readVariable(environment, 'PATH') && !/[/\\]/.test(name)
      ? ' on the PATH or in node_modules/.bin'
      : '';
  throw new ChildError(
    `The program ${name} was not found${where}. Install it, or correct the command.`,
  );
}

/** A line for a POSIX shell that runs the same command. `added` are its own variables. */
export function toShellLine(
  { file, args, cwd }: Command,
  added: Readonly<Record<string, string>>,
): string {
  const variables = Object.entries(added).map(([name, value]) => shellWord(`${name}=${value}`));
  const words = [
    ...(variables.length > 0 ? ['env', ...variables] : []),
    ...[file, ...args].map(shellWord),
  ];
  return `cd ${shellWord(cwd)} && ${words.join(' ')}`;
}
