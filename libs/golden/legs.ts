import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isFile } from '../files/index.js';
import { BUILT_IN } from '../language/registry/index.js';
import { InputError } from '../model/index.js';
import { fillIn, type Values } from '../process/index.js';
import type { GoldenSuite } from './formats/index.js';

/** A leg's exit code when its function cannot be loaded, which is no failure of the function. */
export const NOT_LOADED = 97;

/** The languages whose programs a suite can run. A function in any other file is JavaScript. */
export const RUNTIMES = BUILT_IN.languages.flatMap(({ name, runtime }) =>
  runtime ? [{ language: name, runtime }] : [],
);

// A function fails by throwing, or by returning false or a number other than 0.
const JAVASCRIPT = `
const [url, name, args] = JSON.parse(process.argv[1]);
const run = await import(url).then((module) => module[name], (error) => console.error(String(error)));
if (typeof run !== 'function') process.exit(${NOT_LOADED});
const stdin = await (await import('node:stream/consumers')).text(process.stdin);
const result = await run(args, stdin);
if (result === false || (typeof result === 'number' && result !== 0)) process.exitCode = 1;`;

/** The function gets a process of its own too, so that its folder and its variables are the case's. */
export function inProcessCommand(
  leg: NonNullable<GoldenSuite['inProcess']>,
  root: string,
  values: Values,
  args: readonly string[],
): string[] {
  const path = resolve(root, fillIn([leg.module], values)[0]!);
  if (!isFile(path)) throw new InputError(`inProcess.module: there is no file ${leg.module}.`);
  const { runtime } = RUNTIMES.find((one) => path.endsWith(one.runtime.extension)) ?? {};
  const call = { path, name: leg.export, args, notLoaded: NOT_LOADED };
  if (runtime) return [...values[runtime.placeholder]!, ...runtime.callArguments(call)];
  return [
    process.execPath,
    '--input-type=module',
    '-e',
    JAVASCRIPT,
    JSON.stringify([pathToFileURL(path).href, leg.export, args]),
  ];
}
