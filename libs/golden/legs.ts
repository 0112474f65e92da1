import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isFile, type GoldenSuite } from '../fixture/index.js';
import { InputError } from '../graph/index.js';
import { fillIn, type Values } from '../runner/index.js';

/** A leg's exit code when its function cannot be loaded, which is no failure of the function. */
export const NOT_LOADED = 97;

// A function fails by throwing, or by returning false or a number other than 0.
const JAVASCRIPT = `
const [url, name, args] = JSON.parse(process.argv[1]);
const run = await import(url).then((module) => module[name], (error) => console.error(String(error)));
if (typeof run !== 'function') process.exit(${NOT_LOADED});
const stdin = await (await import('node:stream/consumers')).text(process.stdin);
const result = await run(args, stdin);
if (result === false || (typeof result === 'number' && result !== 0)) process.exitCode = 1;`;

const PYTHON = `
import json, os, runpy, sys, traceback
path, name, args = json.loads(sys.argv[1])
sys.path[0] = os.path.dirname(path)
try:
    run = runpy.run_path(path)[name]
except Exception as error:
    sys.stderr.writelines(traceback.format_exception_only(type(error), error))
    sys.exit(${NOT_LOADED})
result = run(args, sys.stdin.read())
sys.exit(result is False or (type(result) is int and result != 0))`;

/** The function gets a process of its own too, so that its folder and its variables are the case's. */
export function inProcessCommand(
  leg: NonNullable<GoldenSuite['inProcess']>,
  root: string,
  values: Values,
  args: readonly string[],
): string[] {
  const path = resolve(root, fillIn([leg.module], values)[0]!);
  if (!isFile(path)) throw new InputError(`inProcess.module: there is no file ${leg.module}.`);
  if (path.endsWith('.py'))
    return [...values.python!, '-B', '-c', PYTHON, JSON.stringify([path, leg.export, args])];
  return [
    process.execPath,
    '--input-type=module',
    '-e',
    JAVASCRIPT,
    JSON.stringify([pathToFileURL(path).href, leg.export, args]),
  ];
}
