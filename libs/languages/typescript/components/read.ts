import { createRequire } from 'node:module';
import { hasExtension, type Sources, type SyntaxProblem } from '../../../language/index.js';
import { readText } from '../compiler.js';
import { componentCompilers } from './compilers.js';
import { toComponent, type Component } from './component.js';

/** Reads the components among `files`, each with its own framework's compiler. */
export async function readComponents(
  sources: Sources,
  files: readonly string[],
): Promise<Map<string, Component | SyntaxProblem>> {
  const components = new Map<string, Component | SyntaxProblem>();
  for (const { framework, manifest } of componentCompilers(sources)) {
    const api = createRequire(manifest)(framework.entry) as never;
    for (const file of files.filter((one) => hasExtension(one, [framework.extension]))) {
      const text = readText(sources, file).replace(/\r\n?/g, '\n');
      const parts = await framework.read(api, text);
      const read = 'message' in parts ? parts : toComponent(text, parts);
      components.set(file, 'message' in read ? { file, ...read } : read);
    }
  }
  return components;
}
