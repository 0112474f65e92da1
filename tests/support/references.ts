import { join } from 'node:path';
import type { References } from '../../libs/model/index.js';
import { cli } from './commands.js';
import { linkCompilers, makeFolder, readJson, writeFiles, type Files } from './folders.js';

/** The references of each fixture, from one run. */
export async function referencesOfAll(fixtures: Record<string, Files>, args: string[] = []) {
  const root = makeFolder({ 'nx.json': {}, 'oracle.defaults.json': { references: true } });
  linkCompilers(root);
  for (const [name, files] of Object.entries(fixtures))
    writeFiles(join(root, name), { 'oracle.config.json': {}, ...files });
  const { exitCode, stderr } = await cli(root, ['generate', '--strict', '--no-cache', ...args]);
  if (exitCode !== 0) throw new Error(stderr);
  return (name: string): References => readJson(root, '.oracle', name, 'oracle/references.json');
}
