// Keeps V8's compiled code of a very large library. Node does so itself only from version 22.
import { readFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { digestBytes } from './disk.js';
import { ParseCache, parseCacheFolder } from './parse-cache.js';

let access: { mayWrite: boolean } | undefined;

/** For a process of our own. In another program's, a library is loaded as that program does it. */
export function useCompiledCode({ mayWrite }: { mayWrite: boolean }): void {
  access = { mayWrite };
}

/** Loads a CommonJS file as `require` does, which then has it too. */
export function loadLargeModule(path: string): unknown {
  const require = createRequire(path);
  if (!access || require.cache[path]) return require(path);
  const cache = new ParseCache(parseCacheFolder(), 'compiled');
  const bytes = readFileSync(path);
  // V8 itself compares only the length of the source.
  const key = digestBytes(
    `${process.version} ${process.arch} ${cachedDataVersionTag()} ${digestBytes(bytes)}`,
  );
  const cachedData = cache.readBytes(key);
  const text = `(function (exports, require, module, __filename, __dirname) {${bytes.toString()}\n})`;
  const script = new Script(text, { filename: path, cachedData });
  const module = new Module(path);
  const run = script.runInThisContext() as (...args: unknown[]) => void;
  run(module.exports, require, module, path, dirname(path));
  require.cache[path] = Object.assign(module, { filename: path, loaded: true });
  // By then it also has the functions that this run has called.
  if (access.mayWrite && (!cachedData || script.cachedDataRejected))
    process.once('exit', () => {
      cache.writeBytes(key, script.createCachedData());
      cache.close();
    });
  return module.exports;
}
