import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { makeFolder, type Files } from './folders.js';

/** The bytes of a jar with these sources compiled. `manifest` has more lines for its manifest. */
export async function makeJar(sources: Files, manifest = '') {
  const cwd = makeFolder({ ...sources, 'manifest.txt': manifest });
  await execa('javac', ['-d', 'classes', ...Object.keys(sources)], { cwd });
  await execa('jar', ['cfm', 'made.jar', 'manifest.txt', '-C', 'classes', '.'], { cwd });
  return readFileSync(join(cwd, 'made.jar'));
}
