import { createRequire } from 'node:module';
import type TypeScript from 'typescript';

// `import` would first scan all nine megabytes for the names that they export.
const load = createRequire(import.meta.url);
let loaded: typeof TypeScript | undefined;

export function compilerVersion(): string {
  return (load('typescript/package.json') as { version: string }).version;
}

export function loadCompiler(): typeof TypeScript {
  return (loaded ??= load('typescript') as typeof TypeScript);
}
