import type { Runtime } from '../../language/index.js';
import { isIgnoredVariable } from './interpreter/hints.js';

// A function fails by raising, or by returning False or a number other than 0.
const CALLER = `
import json, os, runpy, sys, traceback
path, name, args, not_loaded = json.loads(sys.argv[1])
sys.path[0] = os.path.dirname(path)
try:
    run = runpy.run_path(path)[name]
except Exception as error:
    sys.stderr.writelines(traceback.format_exception_only(type(error), error))
    sys.exit(not_loaded)
result = run(args, sys.stdin.read())
sys.exit(result is False or (type(result) is int and result != 0))`;

export const runtime: Runtime = {
  placeholder: 'python',
  extension: '.py',
  isSteering: isIgnoredVariable,
  scriptArguments: (path) => ['-B', path],
  callArguments: ({ path, name, args, notLoaded }) => [
    '-B',
    '-c',
    CALLER,
    JSON.stringify([path, name, args, notLoaded]),
  ],
};
