import { createRequire } from 'node:module';
import type TypeScript from 'typescript';
import { displayPath, loadLargeModule } from '../../files/index.js';
import { measureSource, type Sources } from '../../language/index.js';
import { InputError } from '../../model/index.js';

// `import` would first scan all nine megabytes for the names that they export.
const load = createRequire(import.meta.url);
let loaded: typeof TypeScript | undefined;

export function compilerVersion(): string {
  return (load('typescript/package.json') as { version: string }).version;
}

export function loadCompiler(): typeof TypeScript {
  // A copy, since each export is a getter, which is slow for what runs on every node.
  return (loaded ??= { ...(loadLargeModule(load.resolve('typescript')) as typeof TypeScript) });
}

/** A file's text as `tsc` decodes it. */
export function readText(sources: Sources, file: string): string {
  // The compiler has no limit on size, and does not say why it cannot read a file.
  measureSource(sources, file);
  const path = sources.listing.locate(file);
  const text = loadCompiler().sys.readFile(path);
  if (text === undefined) throw new InputError(`${displayPath(path)}: cannot be read.`);
  return text;
}
